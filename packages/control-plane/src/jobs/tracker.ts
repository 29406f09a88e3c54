import type { Outcome } from '@salt-ts/client/internal';
import { timerDelay } from '@salt-ts/config/internal';
import { type Data, messageOf } from '@salt-ts/core/internal';
import type { Services } from '../services.js';
import type { JobLoad, JobMinion, OpenJob } from '../store/store.js';
import { finalOutcome } from './status.js';

export interface JobWatcher {
  readonly onOutcome: (outcome: Outcome) => void;
  readonly onProgress?: ((standing: Data) => void) | undefined;
}

export interface Patience {
  /** How long a minion may take to acknowledge. */
  readonly ackMs: number;
  /** How long a minion that was cut off may take to come back. */
  readonly reconnectMs: number;
  /** How long a minion may take to connect at all. */
  readonly waitMs: number;
}

type Stage = OpenJob['status'];

interface Watch extends JobWatcher, Patience {
  readonly load: JobLoad;
  readonly started: number;
  /** The minions with no outcome yet. */
  readonly stages: Map<string, Stage>;
  /** Only for a minion that is cut off, or was sent the job late. */
  readonly timers: Map<string, NodeJS.Timeout>;
  readonly deadlines: readonly NodeJS.Timeout[];
}

const GIVEN_UP = { waiting: 'offline', awaited: 'silent', running: 'lost' } as const;

const after = (ms: number, act: () => void): NodeJS.Timeout => setTimeout(act, timerDelay(ms)).unref();

/** Follows jobs for those who wait on this master, until each minion has one outcome. Nothing else depends on it. */
export class Tracker {
  readonly #services: Services;
  readonly #watches = new Map<string, Set<Watch>>();

  constructor(services: Services) {
    this.#services = services;
    services.reach.on('change', (id) => {
      for (const watches of this.#watches.values()) for (const watch of watches) this.#checkLink(watch, id);
    });
  }

  watch(load: JobLoad, minions: ReadonlyMap<string, Stage>, patience: Patience, watcher: JobWatcher): void {
    if (minions.size === 0) return;
    const giveUpOn = (...stages: Stage[]): void => {
      const late = [...watch.stages].filter(([id, stage]) => stages.includes(stage) && !watch.timers.has(id));
      void this.#giveUp(watch, new Map(late));
    };
    const { ackMs, waitMs } = patience;
    const deadlines = [after(Math.max(ackMs, waitMs), () => giveUpOn('waiting', 'awaited'))];
    if (waitMs > 0 && waitMs < ackMs) deadlines.push(after(waitMs, () => giveUpOn('waiting')));
    const stages = new Map(minions);
    const watch: Watch = {
      ...watcher,
      ...patience,
      load,
      stages,
      deadlines,
      timers: new Map(),
      started: performance.now(),
    };
    this.#watches.set(load.jid, (this.#watches.get(load.jid) ?? new Set<Watch>()).add(watch));
    for (const id of stages.keys()) if (!this.#services.reach.jobSession(id)) this.#checkLink(watch, id);
  }

  /** Undefined when nobody here waits for this minion's outcome. */
  loadOf(jid: string, id: string): JobLoad | undefined {
    for (const { stages, load } of this.#watches.get(jid) ?? []) if (stages.has(id)) return load;
    return undefined;
  }

  advance(jid: string, id: string, stage: Stage): void {
    for (const watch of this.#watches.get(jid) ?? []) {
      const before = watch.stages.get(id);
      if (before === undefined || before === 'running' || before === stage || stage === 'waiting') continue;
      watch.stages.set(id, stage);
      this.#checkLink(watch, id);
    }
  }

  progress(jid: string, id: string, standing: Data): void {
    for (const watch of this.#watches.get(jid) ?? []) if (watch.stages.has(id)) watch.onProgress?.(standing);
  }

  settle(jid: string, outcome: Outcome): void {
    for (const watch of this.#watches.get(jid) ?? []) this.#finish(watch, outcome);
  }

  /** Catches up with the store, where another master may have written. */
  async resync(only?: string, minion?: string): Promise<void> {
    for (const jid of only === undefined ? Array.from(this.#watches.keys()) : [only]) {
      const open = [...(this.#watches.get(jid) ?? [])].flatMap(({ stages }) => [...stages.keys()]);
      const ids = open.filter((id) => id === (minion ?? id));
      if (ids.length === 0) continue;
      for (const row of await this.#services.store.jobMinions(jid, ids)) this.#learn(jid, row);
    }
  }

  #learn(jid: string, row: JobMinion): void {
    const outcome = finalOutcome(row, this.#services.config);
    if (outcome) this.settle(jid, outcome);
    else this.advance(jid, row.id, row.status as Stage);
  }

  /** Sets how much longer this minion is waited for. */
  #checkLink(watch: Watch, id: string): void {
    const stage = watch.stages.get(id);
    if (stage === undefined || stage === 'waiting') return;
    this.#stopTimer(watch, id);
    const { reach } = this.#services;
    const isConnected = reach.jobSession(id) !== undefined;
    if (isConnected && stage === 'running') return;
    const waitLeft = stage === 'running' ? 0 : watch.started + watch.waitMs - performance.now();
    const comebackMs = (reach.isReachable(id) ? watch.ackMs : watch.reconnectMs) + (reach.movingMs?.(id) ?? 0);
    const ms = Math.max(isConnected ? watch.ackMs : comebackMs, waitLeft);
    watch.timers.set(
      id,
      after(ms, () => void this.#giveUp(watch, new Map([[id, stage]]))),
    );
  }

  async #giveUp(watch: Watch, late: ReadonlyMap<string, Stage>): Promise<void> {
    if (late.size === 0) return;
    const { log, store } = this.#services;
    const { jid } = watch.load;
    const timers = new Map([...late.keys()].map((id) => [id, watch.timers.get(id)]));
    let isSure = true;
    try {
      // What is reported as never sent must not be sent after all.
      const unsent = [...late].flatMap(([id, stage]) => (stage === 'waiting' ? [id] : []));
      if (unsent.length > 0) await store.setStatus(jid, unsent, 'offline', ['waiting']);
      for (const row of await store.jobMinions(jid, [...late.keys()])) this.#learn(jid, row);
    } catch (error) {
      isSure = false;
      log.warning(`cannot look up how job ${jid} stands: ${messageOf(error)}`);
    }
    for (const [id, stage] of late) {
      if (watch.stages.get(id) !== stage || watch.timers.get(id) !== timers.get(id)) continue;
      this.#finish(watch, { id, status: isSure || stage === 'running' ? GIVEN_UP[stage] : 'silent' });
    }
  }

  #finish(watch: Watch, outcome: Outcome): void {
    if (!watch.stages.delete(outcome.id)) return;
    this.#stopTimer(watch, outcome.id);
    if (watch.stages.size === 0) {
      watch.deadlines.forEach(clearTimeout);
      const watches = this.#watches.get(watch.load.jid);
      if (watches?.delete(watch) && watches.size === 0) this.#watches.delete(watch.load.jid);
    }
    watch.onOutcome(outcome);
  }

  #stopTimer({ timers }: Watch, id: string): void {
    clearTimeout(timers.get(id));
    timers.delete(id);
  }
}
