import { setTimeout as sleep } from 'node:timers/promises';
import { formatError, type Logger } from '@salt-ts/core/internal';
import { ask } from '@salt-ts/transport/internal';
import type { AskMaster } from '../remote/backend.js';

const RETRY_MS = 1000;

/**
 * Acknowledges jobs. The master never sends again what it has stored as running, and a job starts only after that.
 * So none runs twice, whatever becomes of this process or its disk.
 */
export class Permits {
  readonly #askMaster: AskMaster;
  readonly #log: Logger;
  readonly #waiting: (() => void)[] = [];
  #session: { readonly isOpen: boolean } | undefined;

  constructor(askMaster: AskMaster, log: Logger) {
    this.#askMaster = askMaster;
    this.#log = log;
  }

  /** For when the master has heard which jobs are here. It would take one that was acknowledged sooner for dead. */
  resume(session: { readonly isOpen: boolean }): void {
    this.#session = session;
    for (const wake of this.#waiting.splice(0)) wake();
  }

  /** Resolves to whether the job may run. It outlasts any loss of the master. */
  async acknowledge(jid: string, matched: boolean): Promise<boolean> {
    for (let tries = 0; ; tries++) {
      while (!this.#session?.isOpen) await new Promise<void>((wake) => this.#waiting.push(wake));
      try {
        return await ask(this.#askMaster, 'job.ack', { jid, matched });
      } catch (error) {
        this.#log[tries === 0 ? 'warning' : 'debug'](`job ${jid} will be acknowledged again: ${formatError(error)}`);
        if (this.#session.isOpen) await sleep(RETRY_MS, undefined, { ref: false });
      }
    }
  }
}
