import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { LIVE_MASTERS } from '../cluster/line.js';
import { Postgres } from '../store/postgres.js';
import { COLUMNS, type Entry, type Holder, inRuns, type Table, valuesOf } from './records.js';

const PAGE = 50;
// The other end may be a slow disk.
const NO_IDLE_LIMIT = 'SET LOCAL idle_in_transaction_session_timeout = 0';

/** The database that `cluster_store` names. */
export class Shared implements Holder {
  readonly place: string;
  readonly #db: Postgres;

  static async open(config: Config): Promise<Shared> {
    return new Shared(await Postgres.open(config));
  }

  private constructor(db: Postgres) {
    this.#db = db;
    this.place = db.place;
  }

  async *entries(): AsyncIterable<Entry> {
    const client = await this.#db.connect();
    try {
      const sql = this.#db.on(client);
      await sql.rows(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${NO_IDLE_LIMIT}`);
      for (const [kind, columns] of Object.entries(COLUMNS)) {
        await sql.rows(`DECLARE all_${kind} CURSOR FOR SELECT ${columns.join()} FROM ${kind}`);
        for (let page; (page = await sql.rows<object>(`FETCH ${PAGE} FROM all_${kind}`)).length > 0;)
          for (const row of page) yield { kind, row } as Entry;
      }
    } finally {
      this.#db.drop(client);
    }
  }

  async isInUse(): Promise<boolean> {
    return (await this.#db.rows('SELECT WHERE EXISTS (TABLE keys) OR EXISTS (TABLE jobs)')).length > 0;
  }

  replace(entries: AsyncIterable<Entry>, masterKey: string | undefined): Promise<void> {
    return this.#db.transaction(async (sql) => {
      await sql.rows(NO_IDLE_LIMIT);
      // A master that starts now waits for this row.
      await sql.rows('UPDATE cluster SET master_key = $1', masterKey);
      const running = `SELECT name FROM masters WHERE number IN (${LIVE_MASTERS}) ORDER BY name`;
      const names = (await sql.rows<{ name: string }>(running, this.#db.timeoutMs / 1000)).map(({ name }) => name);
      if (names.length > 0) {
        throw new SaltError('master-running', `${this.place} is in use by ${names.join(', ')}`, {
          help: 'stop every master first',
        });
      }
      await sql.rows(`TRUNCATE messages, ${Object.keys(COLUMNS).join()}`);
      for await (const run of inRuns(entries)) {
        const columns = COLUMNS[run[0].kind as Table];
        const rows = run.map(
          (_entry, row) => `(${columns.map((_name, at) => `$${row * columns.length + at + 1}`).join()})`,
        );
        await sql.rows(
          `INSERT INTO ${run[0].kind} (${columns.join()}) VALUES ${rows.join()}`,
          ...run.flatMap(valuesOf),
        );
      }
    });
  }

  close(): Promise<void> {
    return this.#db.close();
  }
}
