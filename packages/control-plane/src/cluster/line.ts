import { randomInt } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Logger, messageOf } from '@salt-ts/core/internal';
import type pg from 'pg';
import { LOCKS, type Postgres } from '../store/postgres.js';

const CHANNELS = ['messages', 'keys', 'tokens'] as const;
const BEAT_MS = 1000;
const RETRY_MS = 500;
/** After a restart of PostgreSQL the masters come back one by one, so one is not gone until it misses this many. */
const MISSED_BEATS = 3;

/** The masters that hold their lock and have been heard from lately. `$1` is how lately, in seconds. */
export const LIVE_MASTERS = `SELECT number FROM masters WHERE seen > now() - make_interval(secs => $1) AND number::oid IN
  (SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = ${LOCKS.master} AND objsubid = 2)`;

interface LineEvents {
  /** A NOTIFY. None comes while the line is down. */
  notice: [channel: (typeof CHANNELS)[number], payload: string];
  up: [];
  beat: [];
  /** Another master is heard from, for the first time or after it was gone. */
  come: [];
  gone: [master: number];
  /** The line has been down for so long that the other masters count this one as gone. */
  isolated: [];
}

/** A master's standing connection to PostgreSQL: it shows that the master lives, and brings notices. It mends itself. */
export class Line extends EventEmitter<LineEvents> {
  /** Names this run of this master. */
  readonly number = randomInt(1, 2 ** 31);
  /** The other masters, with how many beats each has missed. */
  readonly others = new Map<number, number>();
  isUp = false;
  isIsolated = false;
  readonly #db: Postgres;
  readonly #log: Logger;
  readonly #name: string;
  readonly #stopped = new AbortController();
  #client: pg.Client | undefined;
  #isolation: NodeJS.Timeout | undefined;

  constructor(db: Postgres, log: Logger, name: string) {
    super();
    this.#db = db;
    this.#log = log;
    this.#name = name;
  }

  /** `catchUp` reads what notices would have told. The line is not up until it has. */
  async start(catchUp: () => Promise<unknown>): Promise<void> {
    await this.#connect(catchUp);
    this.#isolation = setTimeout(() => this.#isolate(), this.#db.timeoutMs);
    void this.#keepUp(catchUp);
  }

  stop(): void {
    this.#stopped.abort();
    clearTimeout(this.#isolation);
    this.isUp = false;
  }

  heardFrom(master: number): void {
    const isNew = !this.others.has(master);
    this.others.set(master, 0);
    if (isNew && this.isUp) this.emit('come');
  }

  async #connect(catchUp: () => Promise<unknown>): Promise<void> {
    const client = (this.#client = await this.#db.connect(this.#db.timeoutMs / 2));
    client.on('notification', ({ channel, payload = '' }) => {
      const known = CHANNELS.find((name) => channel === `salt_ts_${name}`);
      if (known && !this.#stopped.signal.aborted) this.emit('notice', known, payload);
    });
    client.on('error', (error) => client === this.#client && this.#lose(error));
    // Shared, since the server may not yet have noticed that the last connection is dead.
    const lock = `SELECT pg_advisory_lock_shared(${LOCKS.master}, ${this.number})`;
    await this.#db.on(client).rows([lock, ...CHANNELS.map((name) => `LISTEN salt_ts_${name}`)].join(';'));
    await catchUp();
    await this.#beat(client);
    if (client !== this.#client || this.#stopped.signal.aborted) return;
    [this.isUp, this.isIsolated] = [true, false];
    this.emit('up');
  }

  async #keepUp(catchUp: () => Promise<unknown>): Promise<void> {
    const { signal } = this.#stopped;
    while (await sleep(this.isUp ? BEAT_MS : RETRY_MS, true, { signal }).catch(() => false)) {
      try {
        if (this.isUp && this.#client) await this.#beat(this.#client);
        else await this.#connect(catchUp).then(() => this.isUp && this.#log.info(`${this.#db.place} is back`));
      } catch (error) {
        this.#lose(error);
      }
    }
  }

  async #beat(client: pg.Client): Promise<void> {
    const rows = await this.#db.on(client).rows<{ number: number }>(
      `WITH mine AS (INSERT INTO masters VALUES ($2, $3, now()) ON CONFLICT (number) DO UPDATE SET seen = now())
       ${LIVE_MASTERS} AND number != $2`,
      this.#db.timeoutMs / 1000,
      this.number,
      this.#name,
    );
    if (this.#stopped.signal.aborted) return;
    this.#isolation?.refresh();
    for (const [number, missed] of this.others) this.others.set(number, missed + 1);
    for (const { number } of rows) this.heardFrom(number);
    for (const [number, missed] of this.others) if (missed >= MISSED_BEATS) this.#forget(number);
    if (this.isUp) this.emit('beat');
  }

  #forget(master: number): void {
    this.others.delete(master);
    this.emit('gone', master);
  }

  #lose(error: unknown): void {
    if (this.#stopped.signal.aborted) return;
    this.#log[this.isUp ? 'error' : 'debug'](`lost ${this.#db.place}, and trying again: ${messageOf(error)}`);
    const [client, wasUp] = [this.#client, this.isUp];
    [this.#client, this.isUp] = [undefined, false];
    if (wasUp) this.#db.dropAll();
    else if (client) this.#db.drop(client);
  }

  #isolate(): void {
    // A process that was paused has not asked PostgreSQL either, and must catch up like any other.
    this.#lose(new Error('no heartbeat got through'));
    this.isIsolated = true;
    this.emit('isolated');
    for (const number of this.others.keys()) this.#forget(number);
  }
}
