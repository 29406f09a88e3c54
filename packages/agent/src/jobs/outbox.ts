import { formatError, type Logger, SaltError } from '@salt-ts/core/internal';
import { ask } from '@salt-ts/transport/internal';
import type { Connection } from '../remote/connection.js';
import type { JobReturn } from './order.js';
import type { Spool } from './spool.js';

const RETRY_MS = 5000;
/** A return that is not confirmed in this time goes to disk. Most are, and never touch it. */
const SPOOL_AFTER_MS = 500;

/** Keeps each return until the master has stored it. */
export class Outbox {
  readonly #connection: Connection;
  readonly #spool: Spool;
  readonly #log: Logger;
  readonly #held = new Map<string, JobReturn>();
  readonly #sending = new Set<string>();
  #retry: NodeJS.Timeout | undefined;

  constructor(connection: Connection, spool: Spool, log: Logger) {
    this.#connection = connection;
    this.#spool = spool;
    this.#log = log;
  }

  jids(): string[] {
    return [...new Set([...this.#held.keys(), ...this.#spool.jids()])];
  }

  async post(result: JobReturn): Promise<void> {
    if (!this.#connection.hasMaster) return;
    this.#held.set(result.jid, result);
    const timer = setTimeout(() => void this.#persist(result.jid), SPOOL_AFTER_MS);
    await this.#send(result);
    if (!this.#held.has(result.jid)) clearTimeout(timer);
  }

  /** Sends what is waiting, oldest first. */
  async flush(): Promise<void> {
    for (const jid of this.jids()) {
      const result = this.#connection.isOpen ? (this.#held.get(jid) ?? this.#spool.read(jid)) : undefined;
      if (result) await this.#send(result);
    }
  }

  async close(): Promise<void> {
    clearTimeout(this.#retry);
    await Promise.all([...this.#held.keys()].map((jid) => this.#persist(jid)));
  }

  async #persist(jid: string): Promise<void> {
    const result = this.#held.get(jid);
    try {
      if (result) await this.#spool.keep(result);
      // It was confirmed while it was being written.
      if (!this.#held.delete(jid) && result) this.#spool.drop(jid);
    } catch (error) {
      this.#log.warning(`the return of job ${jid} stays in memory: ${formatError(error)}`);
    }
  }

  async #send(result: JobReturn): Promise<void> {
    const { jid } = result;
    if (this.#sending.has(jid) || !this.#connection.isOpen) return;
    this.#sending.add(jid);
    try {
      await this.#deliver(result);
      this.#held.delete(jid);
      this.#spool.drop(jid);
    } catch (error) {
      this.#log.warning(`the return of job ${jid} will be sent again: ${formatError(error)}`);
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => void this.flush(), RETRY_MS).unref();
    } finally {
      this.#sending.delete(jid);
    }
  }

  async #deliver(result: JobReturn): Promise<void> {
    try {
      await ask(this.#connection.request, 'job.return', result);
    } catch (error) {
      if (!(error instanceof SaltError)) throw error;
      if (error.code === 'unknown-job') return this.#log.warning(`the master no longer knows job ${result.jid}`);
      if (error.code !== 'too-large' && error.code !== 'bad-message') throw error;
      const failure = { return: `ERROR: the job ran, but its return cannot be sent: ${error.message}`, out: undefined };
      await ask(this.#connection.request, 'job.return', { ...result, ...failure, retcode: 1, success: false });
    }
  }
}
