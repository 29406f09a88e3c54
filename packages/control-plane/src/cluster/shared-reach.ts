import { EventEmitter } from 'node:events';
import { type Logger, messageOf } from '@salt-ts/core/internal';
import { decode, encode, type Parsed, s } from '@salt-ts/transport/internal';
import type { Presence } from '../presence.js';
import type { JobChannel, Reach } from '../services.js';
import type { Bus } from './bus.js';
import type { Line } from './line.js';

const ids = s.list(s.text);
/** With `isWhole`, any other id has left. With `asks`, the others answer with the whole of theirs. */
const UPDATE = s.record({ open: ids, joining: ids, left: ids, isWhole: s.flag, asks: s.flag });
type Link = 'open' | 'joining';

/** The minions of every master in the cluster. Each master tells the others who comes and goes. */
export class SharedReach extends EventEmitter<{ change: [id: string] }> implements Reach {
  readonly #presence: Presence;
  readonly #bus: Bus;
  readonly #log: Logger;
  /** By master. A minion that has moved is on two, until the first notices. */
  readonly #elsewhere = new Map<number, Map<string, Link>>();
  readonly #changed = new Set<string>();
  readonly #orders = new Map<Uint8Array, string[]>();
  readonly #moves = new Set<{ readonly ids: ReadonlySet<string>; readonly until: number }>();
  #hasFailed = false;
  #isLeaving = false;

  constructor(presence: Presence, bus: Bus, line: Line, log: Logger, timeoutMs: number) {
    super();
    this.#presence = presence;
    this.#bus = bus;
    this.#log = log;
    presence.on('joining', (id) => this.#noteChange(id));
    presence.on('change', (id) => [this.#noteChange(id), this.emit('change', id)]);
    bus.on('presence', (_about, body, sender) => this.#learn(sender, UPDATE(decode(body), 'presence')));
    bus.on('order', (about, order) => about.split('/').forEach((id) => presence.jobSession(id)?.pushEncoded(order)));
    line.on('up', () => this.#tellAll(true)).on('come', () => this.#tellAll(true));
    line.on('beat', () => this.#hasFailed && this.#tellAll(true));
    line.on('gone', (master) => {
      const held = [...(this.#elsewhere.get(master)?.keys() ?? [])];
      this.#elsewhere.delete(master);
      // All its minions are moving at once, which takes longer than a job waits for one that is cut off.
      const move = { ids: new Set(held.filter((id) => !this.jobSession(id))), until: performance.now() + timeoutMs };
      this.#moves.add(move);
      setTimeout(() => this.#moves.delete(move), timeoutMs).unref();
      for (const id of move.ids) this.emit('change', id);
    });
  }

  hasHeardFrom(master: number): boolean {
    return this.#elsewhere.has(master);
  }

  /** An order goes to every master, since the minion may be moving. It ignores a second copy. */
  jobSession(id: string): JobChannel | undefined {
    const local = this.#presence.jobSession(id);
    if (!local && !this.#isElsewhere(id, 'open')) return undefined;
    return {
      // What a minion says here of its jobs is true only while its session here lasts.
      get isOpen() {
        return local?.isOpen === true;
      },
      pushEncoded: (order) => {
        local?.pushEncoded(order);
        if (this.#orders.size === 0) queueMicrotask(() => this.#sendOrders());
        this.#orders
          .set(order, this.#orders.get(order) ?? [])
          .get(order)
          ?.push(id);
      },
    };
  }

  isReachable(id: string): boolean {
    return this.#presence.isReachable(id) || this.#isElsewhere(id, 'open') || this.#isElsewhere(id, 'joining');
  }

  movingMs(id: string): number {
    const ends = [...this.#moves].flatMap(({ ids, until }) => (ids.has(id) ? until : []));
    return Math.max(0, ...ends.map((until) => until - performance.now()));
  }

  /** From now on this master's minions are not reported as gone, so the others wait for them as after its death. */
  beginLeaving(): void {
    this.#isLeaving = true;
  }

  reachableIds(): string[] {
    const remote = [...this.#elsewhere.values()].flatMap((links) => [...links.keys()]);
    return [...new Set([...this.#presence.reachableIds(), ...remote])].sort();
  }

  #isElsewhere(id: string, link: Link): boolean {
    for (const links of this.#elsewhere.values()) if (links.get(id) === link) return true;
    return false;
  }

  #sendOrders(): void {
    for (const [order, to] of this.#orders) {
      this.#bus
        .send('order', to.join('/'), order)
        .catch((error: unknown) => this.#log.error(`a job was not passed to the other masters: ${messageOf(error)}`));
    }
    this.#orders.clear();
  }

  #noteChange(id: string): void {
    if (this.#changed.size === 0) queueMicrotask(() => [this.#tell([...this.#changed]), this.#changed.clear()]);
    this.#changed.add(id);
  }

  #tellAll(asks: boolean): void {
    this.#hasFailed = false;
    this.#tell(this.#presence.reachableIds(), true, asks);
  }

  #tell(changed: readonly string[], isWhole = false, asks = false): void {
    if (this.#isLeaving) return;
    const update: Parsed<typeof UPDATE> = { open: [], joining: [], left: [], isWhole, asks };
    for (const id of changed)
      update[this.#presence.jobSession(id) ? 'open' : this.#presence.isReachable(id) ? 'joining' : 'left'].push(id);
    this.#bus.send('presence', '', encode(update)).catch(() => (this.#hasFailed = true));
  }

  #learn(master: number, { open, joining, left, isWhole, asks }: Parsed<typeof UPDATE>): void {
    const links = this.#elsewhere.get(master) ?? new Map<string, Link>();
    // A part is of no use without the whole, which has been asked for.
    if (isWhole) this.#elsewhere.set(master, links);
    const now = new Map<string, Link | undefined>((isWhole ? [...links.keys()] : left).map((id) => [id, undefined]));
    for (const id of open) now.set(id, 'open');
    for (const id of joining) now.set(id, 'joining');
    for (const [id, link] of now) {
      if (links.get(id) === link) continue;
      if (link) links.set(id, link);
      else links.delete(id);
      this.emit('change', id);
    }
    if (asks) this.#tellAll(false);
  }
}
