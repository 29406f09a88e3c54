import { closeSync, constants, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import Sqlite from 'libsql';
import { MIGRATIONS } from './migrations.js';

export type Parameter = string | number | Buffer | null;

interface Write {
  readonly work: () => unknown;
  readonly resolve: (result: never) => void;
  readonly reject: (error: unknown) => void;
}

/** One SQLite file. Writes made in one turn of the event loop share a commit. */
export class Database {
  readonly #path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<unknown[]>>();
  #writes: Write[] = [];

  constructor(path: string) {
    this.#path = path;
    try {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      // SQLite gives its journal the mode of this file.
      closeSync(openSync(path, constants.O_CREAT | constants.O_RDWR | constants.O_NOFOLLOW, 0o600));
      this.#sqlite = new Sqlite(path);
      this.#sqlite.exec('PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
      this.#sqlite.exec(`PRAGMA journal_size_limit = ${2 ** 24}; PRAGMA cache_size = -512`);
    } catch (error) {
      throw new SaltError('store-failed', `cannot open ${path}: ${messageOf(error)}`, {
        help: 'check cachedir and its owner; a damaged file can be moved away, at the cost of the job history',
      });
    }
    this.#migrate();
  }

  rows<Row>(sql: string, ...parameters: Parameter[]): Row[] {
    return this.#statement(sql).all(parameters) as Row[];
  }

  /** For use inside `write`. Returns how many rows changed. */
  change(sql: string, ...parameters: Parameter[]): number {
    return this.#statement(sql).run(parameters).changes;
  }

  write<T>(work: () => T): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.#writes.push({ work, resolve, reject }) === 1) setImmediate(() => this.#commit(this.#writes.splice(0)));
    });
  }

  close(): void {
    this.#commit(this.#writes.splice(0));
    this.#sqlite.close();
  }

  #commit(writes: readonly Write[]): void {
    if (writes.length === 0) return;
    try {
      const results = this.#transaction(() => writes.map(({ work }) => work()));
      writes.forEach(({ resolve }, index) => resolve(results[index] as never));
    } catch (error) {
      // One write that cannot be done must not fail the others.
      if (writes.length > 1) for (const write of writes) this.#commit([write]);
      else writes[0]?.reject(new SaltError('store-failed', `cannot write to ${this.#path}: ${messageOf(error)}`));
    }
  }

  #transaction<T>(work: () => T): T {
    this.#assertOpen();
    this.#sqlite.exec('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.#sqlite.exec('COMMIT');
      return result;
    } finally {
      if (this.#sqlite.inTransaction) this.#sqlite.exec('ROLLBACK');
    }
  }

  // The binding aborts the process when a closed database is used.
  #assertOpen(): void {
    if (!this.#sqlite.open) throw new SaltError('store-failed', 'the master is stopping');
  }

  #statement(sql: string): Sqlite.Statement<unknown[]> {
    this.#assertOpen();
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #migrate(): void {
    this.#transaction(() => {
      const version = this.rows<{ user_version: number }>('PRAGMA user_version')[0]?.user_version ?? 0;
      if (version > MIGRATIONS.length) {
        throw new SaltError(
          'store-too-new',
          `${this.#path} has schema ${version}, and this release knows ${MIGRATIONS.length}`,
          {
            help: 'run the newer salt-ts that wrote it, or move the file away',
          },
        );
      }
      // A master must start on a full disk too.
      if (version === MIGRATIONS.length) return;
      for (const step of MIGRATIONS.slice(version)) this.#sqlite.exec(step);
      this.#sqlite.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    });
  }
}
