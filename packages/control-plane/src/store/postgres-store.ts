import { s } from '@salt-ts/transport/internal';
import { inBatches } from './batches.js';
import { PostgresJobs } from './postgres-jobs.js';
import type { Postgres } from './postgres.js';
import { type Blob, MINE_ENTRY, pack, unpack, unpackIfAny } from './records.js';
import type { MineEntry, MinionData, MinionDataKind, Store } from './store.js';

interface Kept<Part> {
  readonly id: string;
  readonly grains: Part;
  readonly pillar: Part;
}

const columnsOf = <Part>(rows: readonly Kept<Part>[]): unknown[][] =>
  (['id', 'grains', 'pillar'] as const).map((field) => rows.map((row) => row[field]));

export class PostgresStore extends PostgresJobs implements Store {
  readonly #db: Postgres;
  readonly #read = inBatches((wanted: Kept<boolean>[]) =>
    this.#db.rows<Kept<Blob | null>>(
      `SELECT CASE WHEN wanted.grains THEN kept.grains END AS grains, CASE WHEN wanted.pillar THEN kept.pillar END AS pillar
       FROM unnest($1::text[], $2::bool[], $3::bool[]) WITH ORDINALITY AS wanted (id, grains, pillar, place)
       LEFT JOIN minions kept USING (id) ORDER BY place`,
      ...columnsOf(wanted),
    ),
  );
  readonly #write = inBatches(
    async (rows: Kept<Buffer | undefined>[]) => {
      await this.#db.rows(
        `INSERT INTO minions SELECT * FROM unnest($1::text[], $2::bytea[], $3::bytea[]) ORDER BY 1 ON CONFLICT (id) DO UPDATE
         SET grains = coalesce(excluded.grains, minions.grains), pillar = coalesce(excluded.pillar, minions.pillar)`,
        ...columnsOf(rows),
      );
    },
    { keyOf: ({ id }) => id, bytesOf: ({ grains, pillar }) => (grains?.length ?? 0) + (pillar?.length ?? 0) },
  );
  readonly #forget = inBatches((wanted: { id: string; kinds: readonly MinionDataKind[] }[]) =>
    this.#db.transaction(async (sql) => {
      for (const kind of new Set(wanted.flatMap(({ kinds }) => kinds))) {
        await sql.rows(
          kind === 'mine'
            ? 'DELETE FROM mine WHERE minion = ANY ($1)'
            : `UPDATE minions SET ${kind} = NULL WHERE id = ANY ($1)`,
          wanted.flatMap(({ id, kinds }) => (kinds.includes(kind) ? id : [])),
        );
      }
      const ids = wanted.map(({ id }) => id);
      await sql.rows('DELETE FROM minions WHERE id = ANY ($1) AND grains IS NULL AND pillar IS NULL', ids);
    }),
  );

  constructor(db: Postgres) {
    super(db);
    this.#db = db;
  }

  setMinionData(id: string, { grains, pillar }: Partial<MinionData>): Promise<void> {
    return this.#write({ id, grains: grains && pack(grains), pillar: pillar && pack(pillar) });
  }

  async minionData(id: string, parts: { grains: boolean; pillar: boolean }): Promise<MinionData> {
    const { grains, pillar } = await this.#read({ id, ...parts });
    return { grains: unpackIfAny(s.dict, grains), pillar: unpackIfAny(s.dict, pillar) };
  }

  async knownMinions(): Promise<string[]> {
    const select = `SELECT id FROM minions UNION SELECT minion FROM mine
      UNION SELECT minion FROM job_minions WHERE status IN ('waiting', 'awaited', 'running')`;
    const rows = await this.#db.rows<{ id: string }>(select);
    return rows.map(({ id }) => id);
  }

  forget(id: string, kinds: readonly MinionDataKind[]): Promise<void> {
    return this.#forget({ id, kinds });
  }

  async setMine(id: string, entries: readonly MineEntry[], clear: boolean): Promise<void> {
    // The last of a name counts, and names are compared as UTF-8.
    const byName = new Map(entries.map((entry) => [Buffer.from(entry.name).toString(), pack(entry)]));
    await this.#db.rows(
      `WITH cleared AS (DELETE FROM mine WHERE $2 AND minion = $1 AND name != ALL ($3))
       INSERT INTO mine SELECT $1, * FROM unnest($3::text[], $4::bytea[])
       ON CONFLICT (minion, name) DO UPDATE SET entry = excluded.entry`,
      id,
      clear,
      [...byName.keys()],
      [...byName.values()],
    );
  }

  async deleteMine(id: string, name: string): Promise<void> {
    await this.#db.rows('DELETE FROM mine WHERE minion = $1 AND name = $2', id, name);
  }

  async mineByName(name: string): Promise<Map<string, MineEntry>> {
    const select = 'SELECT minion, entry FROM mine WHERE name = $1';
    const rows = await this.#db.rows<{ minion: string; entry: Blob }>(select, name);
    return new Map(rows.map(({ minion, entry }) => [minion, unpack(MINE_ENTRY, entry)]));
  }

  async mineOf(id: string): Promise<MineEntry[]> {
    const rows = await this.#db.rows<{ entry: Blob }>('SELECT entry FROM mine WHERE minion = $1 ORDER BY name', id);
    return rows.map(({ entry }) => unpack(MINE_ENTRY, entry));
  }

  close(): Promise<void> {
    return this.#db.close();
  }
}
