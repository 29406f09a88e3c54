import { s } from '@salt-ts/transport/internal';
import { Database } from './database.js';
import { type Blob, MINE_ENTRY, pack, unpack, unpackIfAny } from './records.js';
import { SqliteJobs } from './sqlite-jobs.js';
import type { MineEntry, MinionData, MinionDataKind, Store } from './store.js';

export class SqliteStore extends SqliteJobs implements Store {
  readonly #db: Database;

  constructor(path: string) {
    const db = new Database(path);
    super(db);
    this.#db = db;
  }

  setMinionData(id: string, { grains, pillar }: Partial<MinionData>): Promise<void> {
    const upsert = `INSERT INTO minions VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE
      SET grains = coalesce(excluded.grains, minions.grains), pillar = coalesce(excluded.pillar, minions.pillar)`;
    const parts = [grains, pillar].map((part) => (part ? pack(part) : null));
    return this.#db.write(() => void this.#db.change(upsert, id, ...parts));
  }

  async minionData(id: string, parts: { grains: boolean; pillar: boolean }): Promise<MinionData> {
    const select = `SELECT ${parts.grains ? 'grains' : 'NULL'}, ${parts.pillar ? 'pillar' : 'NULL'} FROM minions WHERE id = ?`;
    const [row] = this.#db.rows<{ grains?: Blob | null; pillar?: Blob | null }>(select, id);
    return { grains: unpackIfAny(s.dict, row?.grains), pillar: unpackIfAny(s.dict, row?.pillar) };
  }

  async knownMinions(): Promise<string[]> {
    const select = `SELECT id FROM minions UNION SELECT minion FROM mine
      UNION SELECT minion FROM job_minions WHERE status IN ('waiting', 'awaited', 'running')`;
    return this.#db.rows<{ id: string }>(select).map(({ id }) => id);
  }

  forget(id: string, kinds: readonly MinionDataKind[]): Promise<void> {
    return this.#db.write(() => {
      for (const kind of kinds) {
        this.#db.change(
          kind === 'mine' ? 'DELETE FROM mine WHERE minion = ?' : `UPDATE minions SET ${kind} = NULL WHERE id = ?`,
          id,
        );
      }
      this.#db.change('DELETE FROM minions WHERE id = ? AND grains IS NULL AND pillar IS NULL', id);
    });
  }

  setMine(id: string, entries: readonly MineEntry[], clear: boolean): Promise<void> {
    const upsert = 'INSERT INTO mine VALUES (?, ?, ?) ON CONFLICT (minion, name) DO UPDATE SET entry = excluded.entry';
    return this.#db.write(() => {
      if (clear) this.#db.change('DELETE FROM mine WHERE minion = ?', id);
      for (const entry of entries) this.#db.change(upsert, id, entry.name, pack(entry));
    });
  }

  deleteMine(id: string, name: string): Promise<void> {
    return this.#db.write(() => void this.#db.change('DELETE FROM mine WHERE minion = ? AND name = ?', id, name));
  }

  async mineByName(name: string): Promise<Map<string, MineEntry>> {
    const rows = this.#db.rows<{ minion: string; entry: Blob }>('SELECT minion, entry FROM mine WHERE name = ?', name);
    return new Map(rows.map(({ minion, entry }) => [minion, unpack(MINE_ENTRY, entry)]));
  }

  async mineOf(id: string): Promise<MineEntry[]> {
    const rows = this.#db.rows<{ entry: Blob }>('SELECT entry FROM mine WHERE minion = ? ORDER BY name', id);
    return rows.map(({ entry }) => unpack(MINE_ENTRY, entry));
  }

  async close(): Promise<void> {
    this.#db.close();
  }
}
