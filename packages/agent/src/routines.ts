import { statSync } from 'node:fs';
import { type Dict, equals, formatError, str, toValue, traverse, truthy, type Value } from '@salt-ts/core/internal';
import { allEntries, entriesIn, putEntry, type Routine, routinePath, savedEntries } from '@salt-ts/modules/internal';
import { packArguments } from '@salt-ts/transport/internal';
import type { Agent } from './agent.js';
import type { BeaconRunner } from './beacon-runner.js';
import { scheduledReturners } from './jobs/order.js';
import type { Scheduler } from './scheduler.js';

const ROUTINES: Routine[] = ['schedule', 'beacons'];

/** What the daemon does by itself: its schedule and its beacons. Their code loads once there is an entry. */
export class Routines {
  /** Runs the jobs, and gives the pillar. Events go to every master. */
  #first: Agent;
  readonly #agents: readonly Agent[];
  readonly #timer: NodeJS.Timeout;
  readonly #saved = new Map<Routine, { stamp: string; entries: Dict }>();
  #scheduler: Promise<Scheduler> | undefined;
  #beacons: Promise<BeaconRunner> | undefined;

  constructor(agents: readonly Agent[]) {
    this.#agents = agents;
    this.#first = agents[0] as Agent;
    for (const routine of ROUTINES) this.#followFile(routine);
    const interval = this.#first.minion.config.number('loop_interval') * 1000;
    this.#timer = setInterval(() => this.#first.inBackground(this.#tick()), Math.max(100, interval));
  }

  /** Serves the `schedule` and `beacons` functions. */
  async answer(request: string, body: Value): Promise<Value> {
    const field = (key: string): Value => traverse(body, [key]) ?? null;
    const name = str(field('name'));
    if (request === 'change')
      putEntry(entriesIn(this.#first.minion.config.opts, field('routine') as Routine), name, field('entry'));
    await this.#tick();
    const scheduler = await this.#scheduler;
    if (request === 'run') scheduler?.run(name);
    if (request === 'move')
      scheduler?.move(name, Number(field('from')), field('to') === null ? undefined : Number(field('to')));
    return request === 'status' ? toValue(scheduler?.status(name)) : null;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#closeBeacons();
  }

  #closeBeacons(): void {
    // With no entries it closes what the beacons hold open.
    if (this.#beacons) this.#first.inBackground(this.#beacons.then((beacons) => beacons.tick(new Map())));
    this.#beacons = undefined;
  }

  async #tick(): Promise<void> {
    // The first agent may have handed its master over to another.
    if (this.#agents[0] !== this.#first) this.#closeBeacons();
    this.#first = this.#agents[0] as Agent;
    const { config, knownPillar } = this.#first.minion;
    for (const routine of ROUTINES) this.#followFile(routine);
    const [schedule, beacons] = [
      allEntries(config.opts, knownPillar, 'schedule'),
      allEntries(config.opts, knownPillar, 'beacons'),
    ];
    if (schedule.size > 0) this.#scheduler ??= this.#loadScheduler();
    if (beacons.size > 0) this.#beacons ??= this.#loadBeacons();
    (await this.#scheduler)?.tick(schedule);
    (await this.#beacons)?.tick(beacons);
  }

  /** Takes up what `salt-call` has saved. Only the entries that changed in the file, so that unsaved ones stay. */
  #followFile(routine: Routine): void {
    const { opts } = this.#first.minion.config;
    const stats = statSync(routinePath(opts, routine), { throwIfNoEntry: false });
    const [before, stamp] = [this.#saved.get(routine), `${stats?.ino} ${stats?.ctimeMs}`];
    if (before?.stamp === stamp) return;
    // A file that cannot be read is complained of once.
    if (before) before.stamp = stamp;
    const entries = savedEntries(opts, routine);
    this.#saved.set(routine, { stamp, entries });
    for (const name of before ? new Set([...before.entries.keys(), ...entries.keys()]) : []) {
      const entry = entries.get(name) ?? null;
      if (!equals(before?.entries.get(name) ?? null, entry)) putEntry(entriesIn(opts, routine), name, entry);
    }
  }

  async #loadScheduler(): Promise<Scheduler> {
    return new (await import('./scheduler.js')).Scheduler({
      run: (schedule, call, entry) =>
        this.#first.runOwn(call.fun, packArguments(call.args, call.kwargs), {
          schedule,
          origin: truthy(entry.get('return_job') ?? true) ? 'reported' : 'private',
          ...scheduledReturners(this.#first.minion.config.opts, entry),
          metadata: entry.get('metadata'),
        }),
      refuse: (schedule, message) =>
        this.#first.inBackground(
          this.#first.reportFailure(
            'schedule.run_job',
            { schedule, arg: [schedule] },
            `the schedule entry ${schedule} cannot run: ${message}`,
          ),
        ),
    });
  }

  async #loadBeacons(): Promise<BeaconRunner> {
    const { minion } = this.#first;
    return new (await import('./beacon-runner.js')).BeaconRunner(minion, async (tag, data) => {
      const send = async (agent: Agent): Promise<unknown> =>
        agent.askMaster?.('event', { tag, data }).catch((error: unknown) => {
          if (this.#agents.includes(agent)) minion.log.warning(`the event ${tag} was not sent: ${formatError(error)}`);
        });
      // A master that is down must not hold up the beacon for the others.
      await Promise.race(this.#agents.map(send));
    });
  }
}
