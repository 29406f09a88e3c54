import { setTimeout as sleep } from 'node:timers/promises';
import { type Data, isDict, type Value } from '@salt-ts/core/internal';
import { unlessRefused } from './command.js';
import type { Ask } from './host.js';

/** Most jobs have returned by then, and cost no question. */
const FIRST_LOOK_MS = 1500;
const LONGEST_PAUSE_MS = 20_000;
const PAUSE_AFTER_MISS_MS = 4000;
/** A job is not listed while it starts, nor while its return is on the way. */
const MISSES_OF_A_DEAD_JOB = 4;

interface Watched {
  hasRun: boolean;
  misses: number;
  readonly sentAt: number;
  lookAt: number;
}

export interface WatchParts {
  readonly ask: Ask;
  /** Calls a function on the minion. Rejects when the minion is gone. */
  readonly probe: (fun: string, arg: readonly Data[]) => Promise<Value>;
  readonly onFailure: (error: unknown) => void;
}

/** Salt's minion says nothing of a job until it returns. This asks, and reports what our own minion would. */
export class JobWatch {
  readonly #parts: WatchParts;
  readonly #jobs = new Map<string, Watched>();
  #isLooking = false;

  constructor(parts: WatchParts) {
    this.#parts = parts;
  }

  add(jid: string, hasRun = false): void {
    const sentAt = performance.now();
    this.#jobs.set(jid, { hasRun, misses: 0, sentAt, lookAt: sentAt + FIRST_LOOK_MS });
    if (!this.#isLooking) this.#lookUntilDone().catch(this.#parts.onFailure);
  }

  remove(jid: string): void {
    this.#jobs.delete(jid);
  }

  /** What was sent may have run. On record as running, it is not sent again, not even to our agent on that host. */
  end(): void {
    for (const [jid, { hasRun }] of this.#jobs)
      if (!hasRun) this.#parts.ask('job.ack', { jid, matched: true }).catch(this.#parts.onFailure);
    this.#jobs.clear();
  }

  async #lookUntilDone(): Promise<void> {
    this.#isLooking = true;
    while (this.#jobs.size > 0) {
      await sleep(FIRST_LOOK_MS / 3, undefined, { ref: false });
      const due = [...this.#jobs].filter(([, { lookAt }]) => lookAt <= performance.now());
      if (due.length === 0) continue;
      const running = await this.#parts.probe('saltutil.running', []);
      const jids = new Set([running].flat().map((job) => (isDict(job) ? job.get('jid') : undefined)));
      for (const [jid, job] of due) {
        if (this.#jobs.has(jid)) await (jids.has(jid) ? this.#noteRunning(jid, job) : this.#noteMiss(jid, job));
      }
    }
    this.#isLooking = false;
  }

  async #noteRunning(jid: string, job: Watched): Promise<void> {
    const now = performance.now();
    if (!job.hasRun) await this.#parts.ask('job.ack', { jid, matched: true });
    const lookAt = now + Math.min(now - job.sentAt, LONGEST_PAUSE_MS);
    Object.assign(job, { hasRun: true, misses: 0, lookAt });
  }

  async #noteMiss(jid: string, job: Watched): Promise<void> {
    const { ask } = this.#parts;
    job.lookAt = performance.now() + PAUSE_AFTER_MISS_MS;
    if (++job.misses < MISSES_OF_A_DEAD_JOB || !this.#jobs.delete(jid)) return;
    // Of one that was never seen, nobody knows whether it ran.
    if (job.hasRun)
      await unlessRefused(ask('job.return', { jid, return: null, retcode: 1, success: false, died: true }), null);
  }
}
