import { formatError, type Logger, SaltError } from '@salt-ts/core/internal';
import { ask, LIMITS } from '@salt-ts/transport/internal';
import type { Connection } from '../remote/connection.js';
import { type JobReturn, unsendable } from './order.js';
import type { Spool } from './spool.js';

const RETRY_MS = 2000;
const UNSENDABLE = new Set<string | undefined>(['too-large', 'too-deep', 'bad-message']);

/** Keeps each return until the master has stored it. */
export class Outbox {
  readonly #connection: Connection;
  readonly #spool: Spool;
  readonly #log: Logger;
  /** The returns that are not on disk, each with the way to tell that it is safe. */
  readonly #held = new Map<string, { result: JobReturn; onSafe: () => void }>();
  readonly #spooled = new Set<string>();
  readonly #sending = new Set<string>();
  #retry: NodeJS.Timeout | undefined;
  #lastFailure = '';
  #isListed = false;
  #isDropping = false;

  constructor(connection: Connection, spool: Spool, log: Logger) {
    this.#connection = connection;
    this.#spool = spool;
    this.#log = log;
  }

  /** Oldest first, with what other processes have left in the spool. */
  jids(): string[] {
    this.#isListed = true;
    for (const jid of this.#spool.jids()) this.#spooled.add(jid);
    return [...new Set([...this.#held.keys(), ...this.#spooled])].sort();
  }

  holds(jid: string): boolean {
    return this.#held.has(jid) || this.#spooled.has(jid);
  }

  /** Resolves once the return is with the master or on disk. Unless `isDurable`, it waits in memory. */
  async post(result: JobReturn, isDurable: boolean): Promise<void> {
    if (!this.#connection.hasMaster || (result.own && this.#isFull())) return;
    await new Promise<void>((onSafe) => {
      this.#held.set(result.jid, { result, onSafe });
      void this.#send(result.jid);
      if (isDurable) void this.#persist(result.jid);
    });
  }

  /** Sends what is waiting. */
  async flush(): Promise<void> {
    for (const jid of this.jids()) await this.#send(jid);
  }

  async close(): Promise<void> {
    clearTimeout(this.#retry);
    await Promise.all([...this.#held.keys()].map((jid) => this.#persist(jid)));
  }

  /** A schedule goes on while the master is away, and must not fill the disk. */
  #isFull(): boolean {
    if (!this.#isListed) this.jids();
    const isFull = this.#held.size + this.#spooled.size >= LIMITS.unsentReturns;
    if (isFull && !this.#isDropping)
      this.#log.warning(`${LIMITS.unsentReturns} returns are unsent, so those of this minion's own jobs are dropped`);
    return (this.#isDropping = isFull);
  }

  async #persist(jid: string): Promise<void> {
    const result = this.#held.get(jid)?.result;
    if (!result) return;
    try {
      await this.#spool.keep(result);
      if (this.#letGo(jid)) this.#spooled.add(jid);
      // It may have been confirmed while it was being written.
      else if (!this.#spooled.has(jid)) this.#spool.drop(jid);
    } catch (error) {
      this.#log.warning(`the return of job ${jid} stays in memory: ${formatError(error)}`);
    }
  }

  #letGo(jid: string): boolean {
    this.#held.get(jid)?.onSafe();
    return this.#held.delete(jid);
  }

  async #send(jid: string): Promise<void> {
    if (this.#sending.has(jid) || !this.#connection.isOpen) return;
    this.#sending.add(jid);
    try {
      const result = this.#held.get(jid)?.result ?? this.#spool.read(jid);
      if (result) await this.#deliver(result);
      this.#letGo(jid);
      if (this.#spooled.delete(jid)) this.#spool.drop(jid);
      this.#lastFailure = '';
    } catch (error) {
      const failure = formatError(error);
      this.#log[failure === this.#lastFailure ? 'debug' : 'warning'](
        `the return of job ${jid} will be sent again: ${failure}`,
      );
      this.#lastFailure = failure;
      this.#retry ??= setTimeout(() => {
        this.#retry = undefined;
        this.flush().catch((cause: unknown) => this.#log.error(formatError(cause)));
      }, RETRY_MS).unref();
    } finally {
      this.#sending.delete(jid);
    }
  }

  async #deliver(result: JobReturn): Promise<void> {
    try {
      await ask(this.#connection.request, 'job.return', result);
    } catch (error) {
      if (!(error instanceof SaltError)) throw error;
      if (error.code === 'unknown-job')
        return this.#log[result.died ? 'debug' : 'warning'](`the master no longer knows job ${result.jid}`);
      if (!UNSENDABLE.has(error.code)) throw error;
      await ask(this.#connection.request, 'job.return', unsendable(result, error));
    }
  }
}
