import { existsSync, renameSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { syncFolder } from '@salt-ts/transport/internal';
import { Tokens } from '../access/tokens.js';
import { KEY_STATES, KeyStore } from '../keys/key-store.js';
import { Database } from '../store/database.js';
import { embeddedPath } from '../store/location.js';
import { type Entry, type Holder, inRuns, STORE_COLUMNS, valuesOf } from './records.js';

const PAGE = 50;
const JOURNALS = ['-wal', '-shm'];

/** The key files, the token files and `master.db`. */
export class Embedded implements Holder {
  readonly place: string;
  readonly #path: string;
  readonly #tokenDir: string;
  readonly #keys: KeyStore;
  readonly #tokens: Tokens;

  constructor(config: Config) {
    this.#path = embeddedPath(config);
    this.#keys = new KeyStore(config.text('pki_dir'));
    this.#tokenDir = config.text('token_dir');
    this.#tokens = new Tokens(this.#tokenDir);
    this.place = `${this.#keys.pkiDir} and ${this.#path}`;
  }

  async *entries(): AsyncIterable<Entry> {
    // Read in one turn, so that a key has little time to change its state.
    const keys = KEY_STATES.flatMap((state) =>
      this.#keys.list(state).flatMap((id) => this.#keys.read(state, id).map(({ pem }) => ({ id, state, pem }))),
    );
    // A crash can leave NULs in a key file, which PostgreSQL does not take in text.
    for (const key of keys) yield { kind: 'keys', row: { ...key, pem: key.pem.replaceAll('\0', '') } };
    for await (const row of this.#tokens.all()) yield { kind: 'tokens', row };
    if (!existsSync(this.#path)) return;
    const db = new Database(this.#path);
    try {
      db.change('BEGIN');
      for (const [kind, columns] of Object.entries(STORE_COLUMNS)) {
        const select = `SELECT rowid AS place, ${columns.join()} FROM ${kind} WHERE rowid > ? ORDER BY rowid LIMIT ${PAGE}`;
        for (let after: number | undefined = 0; after !== undefined;) {
          const page: { place: number }[] = db.rows(select, after);
          for (const { place: _place, ...row } of page) yield { kind, row: withBytes(row) } as Entry;
          after = page[PAGE - 1]?.place;
        }
      }
      db.change('COMMIT');
    } finally {
      db.close();
    }
  }

  async isInUse(): Promise<boolean> {
    if (KEY_STATES.some((state) => this.#keys.list(state).length > 0)) return true;
    if (!existsSync(this.#path)) return false;
    const db = new Database(this.#path);
    const hasJob = db.rows('SELECT 1 FROM jobs LIMIT 1').length > 0;
    db.close();
    return hasJob;
  }

  async replace(entries: AsyncIterable<Entry>): Promise<void> {
    // The large part goes to a file beside the store, so that a full disk changes nothing.
    const fresh = `${this.#path}.restoring`;
    const remove = (path: string, ends: string[]): void => ends.forEach((end) => rmSync(path + end, { force: true }));
    remove(fresh, ['', ...JOURNALS]);
    const files = await fill(fresh, entries).catch((error: unknown) => {
      remove(fresh, ['', ...JOURNALS]);
      throw error;
    });
    remove(this.#path, JOURNALS);
    renameSync(fresh, this.#path);
    remove(fresh, JOURNALS);
    syncFolder(dirname(this.#path));

    for (const state of KEY_STATES) for (const id of this.#keys.list(state)) this.#keys.delete(state, id);
    for await (const { hash } of this.#tokens.all()) this.#tokens.remove(hash);
    for (const { kind, row } of files) {
      if (kind === 'keys') this.#keys.write(row.state, row.id, row.pem);
      else if (kind === 'tokens') this.#tokens.put(row, { flush: true });
    }
    // The keys' folders may be new, and a token that was removed must not come back.
    for (const folder of [this.#keys.pkiDir, this.#tokenDir].filter(existsSync)) syncFolder(folder);
  }

  async close(): Promise<void> {}
}

/** Gives the entries that are not for the database. */
async function fill(path: string, entries: AsyncIterable<Entry>): Promise<Entry[]> {
  const others: Entry[] = [];
  const db = new Database(path);
  try {
    for await (const run of inRuns(entries)) {
      const columns = (STORE_COLUMNS as Partial<Record<string, readonly string[]>>)[run[0].kind];
      if (!columns) others.push(...run);
      else {
        const insert = `INSERT INTO ${run[0].kind} (${columns.join()}) VALUES (${columns.map(() => '?').join()})`;
        await db.write(() => run.forEach((entry) => db.change(insert, ...valuesOf(entry))));
      }
    }
    if (db.rows<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')[0]?.busy) throw new Error(`${path} is in use`);
  } finally {
    db.close();
  }
  return others;
}

function withBytes(row: object): object {
  const fields = Object.entries(row).map(([name, value]) => [
    name,
    value instanceof ArrayBuffer ? new Uint8Array(value) : value,
  ]);
  return Object.fromEntries(fields) as object;
}
