import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { formatError, type Logger, SaltError } from '@salt-ts/core/internal';
import { ask, type MasterSession } from '@salt-ts/transport/internal';
import type { AskMaster } from './backend.js';
import { dialMaster } from './masters.js';
import { repeating, WAIT_FOR_MASTER_MS } from './repeating.js';

/**
 * Runs for each new request session. `request` ends with that session: there is no next one until the greeting is over.
 * `openJobSession` starts the flow of jobs. `cluster` is the master's, if any.
 */
export type Greeting = (
  request: AskMaster,
  openJobSession: () => Promise<MasterSession>,
  cluster?: string,
) => Promise<void>;

/** Keeps the daemon connected to one of a list of masters, for ever. */
export class Connection {
  readonly #config: Config;
  readonly #log: Logger;
  readonly #masters: readonly string[];
  readonly #stop = new AbortController();
  readonly #events = new EventEmitter().setMaxListeners(0);
  #session: MasterSession | undefined;
  #lastComplaint = '';
  #isGreeted = false;

  constructor(config: Config, log: Logger, masters: readonly string[]) {
    this.#config = config;
    this.#log = log;
    this.#masters = masters;
  }

  get hasMaster(): boolean {
    return this.#masters.length > 0;
  }

  get isOpen(): boolean {
    return this.#session?.isOpen === true;
  }

  get isGreeted(): boolean {
    return this.#isGreeted;
  }

  /** Waits out a short loss of the master, so that its restart fails no running job. */
  readonly request: AskMaster = repeating((name) => this.#openSession(name === 'event'));

  async run(greet: Greeting): Promise<void> {
    const { signal } = this.#stop;
    for (let failures = 0, turn = 0; !signal.aborted; failures++) {
      const master = this.#masters[turn % this.#masters.length] ?? '';
      let refused = false;
      try {
        const reason = await this.#serve(master, greet);
        failures = 0;
        this.#complain(`lost the master at ${master}: ${reason}`, 'warning');
      } catch (error) {
        turn += 1;
        refused = error instanceof SaltError && /^(key-|full$)/.test(error.code ?? '');
        this.#complain(formatError(error), 'error');
      }
      await sleep(this.#pause(failures, refused), undefined, { signal }).catch(() => {});
    }
  }

  stop(): void {
    this.#stop.abort();
    this.#session?.close('the minion is stopping');
  }

  /** Resolves to the reason why the sessions ended. */
  async #serve(master: string, greet: Greeting): Promise<string> {
    const { signal } = this.#stop;
    const id = this.#config.text('id');
    const onPending = (): void =>
      this.#complain(
        `waiting for the master at ${master} to accept this key (run "salt-key -a ${id}" there)`,
        'warning',
      );
    const session = await dialMaster(this.#config, master, { signal, onPending, log: this.#log });
    this.#session = session;
    this.#events.emit('open');
    try {
      const cluster = session.publishPort === 0 ? await ask(session.request, 'master.cluster', {}) : undefined;
      const openJobSession = async (): Promise<MasterSession> => {
        // A balancer could give a second connection to another master.
        if (session.publishPort === 0) return ask(session.request, 'jobs.open', {}).then(() => session);
        const jobs = await dialMaster(this.#config, master, { signal, port: session.publishPort });
        jobs.onClose((reason) => session.close(reason));
        session.onClose((reason) => jobs.close(reason));
        return jobs;
      };
      await greet(session.request, openJobSession, cluster);
      this.#isGreeted = true;
      this.#events.emit('open');
      this.#lastComplaint = '';
      this.#log.info(`connected to the master at ${master}`);
      return await new Promise((resolve) => session.onClose(resolve));
    } finally {
      this.#isGreeted = false;
      session.close();
    }
  }

  /** An event waits for the greeting, which may show that another connection takes it to the same cluster. */
  async #openSession(needsGreeting: boolean): Promise<MasterSession> {
    let signal: AbortSignal | undefined;
    while (!this.#session?.isOpen || (needsGreeting && !this.#isGreeted)) {
      signal ??= AbortSignal.timeout(WAIT_FOR_MASTER_MS);
      await once(this.#events, 'open', { signal }).catch(() => {
        throw new SaltError('unreachable', `the master has been out of reach for ${WAIT_FOR_MASTER_MS / 1000} s`);
      });
    }
    return this.#session;
  }

  /** Doubles up to a limit, and is spread at random so that a fleet does not come back all at once. */
  #pause(failures: number, refused: boolean): number {
    const setting = (key: string): number => this.#config.number(key);
    const [first, limit] = refused
      ? [setting('acceptance_wait_time') * 1000, setting('acceptance_wait_time_max') * 1000]
      : [setting('recon_default') / 2, setting('recon_max')];
    return Math.min(first * 2 ** failures, Math.max(first, limit)) * (0.25 + Math.random() * 0.75);
  }

  /** A fault that lasts is logged once. */
  #complain(message: string, level: 'warning' | 'error'): void {
    if (this.#stop.signal.aborted) return;
    this.#log[message === this.#lastComplaint ? 'debug' : level](message);
    this.#lastComplaint = message;
  }
}
