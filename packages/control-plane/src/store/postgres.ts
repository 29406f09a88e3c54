import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import pg from 'pg';
import { POSTGRES_MIGRATIONS } from './postgres-migrations.js';

export interface Sql {
  rows<Row>(sql: string, ...parameters: unknown[]): Promise<Row[]>;
}

/** The first halves of advisory locks' keys. The bytes of "salt", so that another program's locks do not clash. */
export const LOCKS = { schema: 0x73616c74, keys: 0x73616c75, master: 0x73616c76, pruning: 0x73616c77 } as const;

const CONNECTIONS = 8;
const CONNECT_MS = 10_000;
const QUERY_MS = 120_000;
const RETRY_MS = 200;
const LEAST_TIMEOUT = 3;
/** Lost connections, shutdowns, deadlocks, no free connection, and a server that has become a standby. */
const PASSING_STATES = /^(08|57P0|40001|40P01|53300|25006)/;
// A master that is cut off in mid-transaction must not keep its locks.
const SESSION_SETTINGS = 'SET search_path = salt_ts; SET idle_in_transaction_session_timeout = 30000';

/** A failure that a later try may not meet. */
class Outage extends SaltError {}

/** The work was sent and not answered, so it may have been done. */
export class InDoubt extends SaltError {}

/**
 * The database that `cluster_store` names. Whatever goes wrong with it is an error coded `store-failed`.
 * Work that meets an outage is repeated for up to `cluster_timeout`, so it must be safe to do twice.
 */
export class Postgres implements Sql {
  /** Names it in messages, without the password. */
  readonly place: string;
  readonly timeoutMs: number;
  /** Whether work waits out an outage. Only a running master's does. */
  isPatient = false;
  readonly #url: string;
  readonly #open = new Set<pg.Client>();
  readonly #idle = new Set<pg.Client>();
  readonly #waiting: { resolve: () => void; reject: (error: unknown) => void }[] = [];
  #busy = 0;
  #downSince: number | undefined;
  #isClosed = false;

  /** Connects, and brings the schema up to date. */
  static async open(config: Config): Promise<Postgres> {
    const db = new Postgres(config);
    try {
      await migrate(db);
    } catch (error) {
      await db.close();
      throw error;
    }
    return db;
  }

  private constructor(config: Config) {
    const text = config.text('cluster_store');
    if (!/^postgres(ql)?:\/\//.test(text) || !URL.canParse(text)) {
      const help = 'write postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %-escapes for signs such as / and #';
      throw config.invalid('cluster_store', 'must be the URL of a PostgreSQL database', help);
    }
    this.timeoutMs = config.number('cluster_timeout') * 1000;
    if (this.timeoutMs < LEAST_TIMEOUT * 1000)
      throw config.invalid('cluster_timeout', `must be at least ${LEAST_TIMEOUT} seconds`);
    const url = new URL(text);
    url.searchParams.set('uselibpqcompat', 'true');
    this.#url = url.href;
    this.place = `PostgreSQL at ${url.searchParams.get('host') ?? url.host}${url.pathname}`;
  }

  rows<Row>(sql: string, ...parameters: unknown[]): Promise<Row[]> {
    return this.#patiently((client) => this.on(client).rows<Row>(sql, ...parameters));
  }

  /**
   * Runs `statement` under an advisory lock, in one round trip, so that a master that stalls cannot keep the lock.
   * Such a pair takes no parameters, so `statement` is given `input` as a JSON literal.
   */
  exclusively<Row>(lock: number, input: unknown, statement: (json: string) => string): Promise<Row[]> {
    const json = pg.escapeLiteral(JSON.stringify(input));
    return this.rows(`SELECT pg_advisory_xact_lock(${lock}, 0); ${statement(json)}`);
  }

  transaction<T>(work: (sql: Sql) => Promise<T>): Promise<T> {
    return this.#patiently(async (client) => {
      const sql = this.on(client);
      await sql.rows('BEGIN');
      const result = await work(sql);
      await sql.rows('COMMIT');
      return result;
    });
  }

  /** A connection of the caller's own. */
  async connect(queryMs = QUERY_MS): Promise<pg.Client> {
    if (this.#isClosed) throw new SaltError('store-failed', 'the master is stopping');
    let client: pg.Client | undefined;
    try {
      const made = (client = new pg.Client({
        connectionString: this.#url,
        fallback_application_name: 'salt-ts',
        connectionTimeoutMillis: Math.min(CONNECT_MS, this.timeoutMs / 2),
        query_timeout: queryMs,
        keepAlive: true,
      }));
      this.#open.add(made.on('error', () => this.drop(made)));
      await made.connect();
      await made.query(SESSION_SETTINGS);
      made.setTypeParser(pg.types.builtins.INT8, Number);
      return made;
    } catch (error) {
      if (client) this.drop(client);
      throw this.#failure('cannot connect to', error, 'check cluster_store, and that PostgreSQL is running');
    }
  }

  on(client: pg.Client): Sql {
    return {
      rows: <Row>(sql: string, ...parameters: unknown[]) =>
        client.query(sql, parameters).then(
          // Of several statements, the last one's.
          (results) => ([results].flat().at(-1)?.rows ?? []) as Row[],
          (error: unknown) => Promise.reject(this.#failure('a query failed on', error)),
        ),
    };
  }

  /** Ends a connection without waiting for an answer. The server undoes its transaction. */
  drop(client: pg.Client): void {
    this.#idle.delete(client);
    if (this.#open.delete(client)) client.connection.stream.destroy();
  }

  /** When one connection has gone silent the others have too, and their callers should not wait. */
  dropAll(): void {
    for (const client of this.#open) this.drop(client);
  }

  /** Lets the work that has begun end. */
  async close(): Promise<void> {
    this.isPatient = false;
    const deadline = setTimeout(() => this.dropAll(), CONNECT_MS);
    while (this.#busy > 0) await sleep(10);
    this.#isClosed = true;
    await Promise.all(Array.from(this.#open, (client) => client.end()));
    clearTimeout(deadline);
  }

  async #patiently<T>(work: (client: pg.Client) => Promise<T>): Promise<T> {
    let wasSent = false;
    for (let since: number | undefined; ; await sleep(RETRY_MS)) {
      try {
        const result = await this.#using((client) => {
          wasSent = true;
          return work(client);
        });
        this.#downSince = undefined;
        return result;
      } catch (error) {
        if (!(error instanceof Outage)) throw error;
        since ??= this.#downSince ??= performance.now();
        if (this.isPatient && performance.now() - since <= this.timeoutMs) continue;
        throw wasSent ? new InDoubt('store-failed', error.message, { help: error.diagnostics[0]?.help }) : error;
      }
    }
  }

  // The client's own pool counts the wait for a turn as time to connect, and so fails work that is only queued.
  async #using<T>(work: (client: pg.Client) => Promise<T>): Promise<T> {
    if (this.#busy < CONNECTIONS) this.#busy += 1;
    else await new Promise<void>((resolve, reject) => this.#waiting.push({ resolve, reject }));
    let [client] = this.#idle;
    try {
      if (client) this.#idle.delete(client);
      client ??= await this.connect();
      const result = await work(client);
      if (this.#open.has(client)) this.#idle.add(client);
      return result;
    } catch (error) {
      if (client) this.drop(client);
      else for (const { reject } of this.#waiting.splice(0)) reject(error);
      throw error;
    } finally {
      const next = this.#waiting.shift();
      if (next) next.resolve();
      else this.#busy -= 1;
    }
  }

  #failure(what: string, error: unknown, help?: string): SaltError {
    const isLasting = error instanceof pg.DatabaseError && !PASSING_STATES.test(error.code ?? '');
    const message = `${what} ${this.place}: ${messageOf(error) || errorCode(error)}`;
    return new (isLasting ? SaltError : Outage)('store-failed', message, { help });
  }
}

function migrate(db: Postgres): Promise<void> {
  return db.transaction(async (sql) => {
    await sql.rows('SELECT pg_advisory_xact_lock($1, 0)', LOCKS.schema);
    const [found] = await sql.rows<{ schema: boolean; versioned: boolean; encoding: string }>(
      `SELECT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'salt_ts') AS schema,
         EXISTS (SELECT FROM pg_tables WHERE schemaname = 'salt_ts' AND tablename = 'version') AS versioned,
         current_setting('server_encoding') AS encoding`,
    );
    if (found?.encoding !== 'UTF8' && found?.encoding !== 'SQL_ASCII') {
      throw new SaltError('store-failed', `${db.place} is in ${found?.encoding}, which cannot hold every minion id`, {
        help: 'create the database with the encoding UTF8',
      });
    }
    // An administrator may have made the schema for a user who is not allowed to.
    if (!found?.schema) await sql.rows('CREATE SCHEMA salt_ts');
    if (!found?.versioned) await sql.rows('CREATE TABLE version AS SELECT 0 AS version');
    const [{ version } = { version: 0 }] = await sql.rows<{ version: number }>('SELECT version FROM version');
    const known = POSTGRES_MIGRATIONS.length;
    if (version > known) {
      throw new SaltError('store-too-new', `${db.place} has schema ${version}, and this release knows ${known}`, {
        help: 'run the newer salt-ts that wrote it',
      });
    }
    for (const step of POSTGRES_MIGRATIONS.slice(version)) await sql.rows(step);
    if (version < known) await sql.rows('UPDATE version SET version = $1', known);
  });
}
