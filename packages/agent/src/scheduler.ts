import { type Data, type Dict, equals, formatError, truthy, type Value } from '@salt-ts/core/internal';
import { named, readTimetable, showMoment, type Timetable } from '@salt-ts/modules/internal';

/** How a daemon runs what is due. */
export interface ScheduleHost {
  /** Resolves when the job has ended. */
  run(name: string, timetable: Timetable, entry: Dict): Promise<void>;
  /** Told once about each entry that cannot be used. */
  refuse(name: string, message: string): void;
}

interface Slot {
  readonly entry: Value;
  timetable?: Timetable | undefined;
  /** The next run by the timetable, and the same with its splay. */
  planned?: Date | undefined;
  due?: number | undefined;
  last?: Date;
  owed?: boolean;
  /** Single runs to leave out and to add, in milliseconds. */
  readonly skipped: Set<number>;
  extra: number[];
}

/** Decides when the entries of a `schedule` setting run. It has no timer: its daemon calls `tick`. */
export class Scheduler {
  readonly #host: ScheduleHost;
  readonly #slots = new Map<string, Slot>();
  readonly #running = new Map<string, number>();

  constructor(host: ScheduleHost) {
    this.#host = host;
  }

  tick(schedule: Dict, now = new Date()): void {
    const entries = new Map(named(schedule));
    for (const name of this.#slots.keys()) if (!entries.has(name)) this.#slots.delete(name);
    for (const [name, entry] of entries) {
      const slot = this.#slotFor(name, entry, schedule, now);
      const { timetable } = slot;
      if (!timetable || !this.#takeDue(slot, timetable, now)) continue;
      if (!timetable.enabled || !truthy(schedule.get('enabled') ?? true)) continue;
      slot.owed = timetable.makesUp(now);
      if (timetable.allows(now)) this.run(name, now);
    }
  }

  run(name: string, now = new Date()): void {
    const slot = this.#slots.get(name);
    const count = (step: number): number => (this.#running.get(name) ?? 0) + step;
    if (!slot?.timetable || count(1) > slot.timetable.maxRunning) return;
    slot.last = now;
    this.#running.set(name, count(1));
    void this.#host
      .run(name, slot.timetable, slot.entry as Dict)
      .catch((error: unknown) => this.#host.refuse(name, formatError(error)))
      .finally(() => (count(-1) > 0 ? this.#running.set(name, count(-1)) : this.#running.delete(name)));
  }

  move(name: string, from: number, to: number | undefined): void {
    this.#slots.get(name)?.skipped.add(from);
    if (to !== undefined) this.#slots.get(name)?.extra.push(to);
  }

  status(name: string): Data {
    const slot = this.#slots.get(name);
    if (!slot) return null;
    const next = Math.min(slot.due ?? Infinity, ...slot.extra);
    return {
      _next_fire_time: next === Infinity ? null : showMoment(new Date(next)),
      _last_run: slot.last && showMoment(slot.last),
    };
  }

  #slotFor(name: string, entry: Value, schedule: Dict, now: Date): Slot {
    const known = this.#slots.get(name);
    if (known && equals(known.entry, entry)) return known;
    const slot: Slot = { entry, skipped: new Set(), extra: [] };
    this.#slots.set(name, slot);
    try {
      slot.timetable = readTimetable(name, entry, schedule);
      this.#plan(slot, slot.timetable, now);
      if (slot.timetable.runOnStart && !known) slot.extra.push(now.getTime() + slot.timetable.splayMs());
    } catch (error) {
      this.#host.refuse(name, formatError(error));
    }
    return slot;
  }

  #plan(slot: Slot, timetable: Timetable, now: Date): void {
    // Counting from the planned time keeps an interval from drifting. Runs missed in a long pause are not made up.
    const following = slot.planned && timetable.next(slot.planned);
    slot.planned = following && following > now ? following : timetable.next(now);
    slot.due = slot.planned && slot.planned.getTime() + timetable.splayMs();
  }

  #takeDue(slot: Slot, timetable: Timetable, now: Date): boolean {
    const extra = slot.extra.some((time) => time <= now.getTime());
    slot.extra = slot.extra.filter((time) => time > now.getTime());
    if (!slot.planned || (slot.due ?? Infinity) > now.getTime()) return extra || slot.owed === true;
    // An operator may name the time by the timetable, or the one with its splay that `status` shows.
    const skipped = [slot.planned.getTime(), slot.due ?? 0].some((time) =>
      slot.skipped.delete(Math.floor(time / 1000) * 1000),
    );
    this.#plan(slot, timetable, now);
    return extra || !skipped;
  }
}
