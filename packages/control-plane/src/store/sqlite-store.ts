import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Data } from '@salt-ts/core/internal';
import { asBuffer, decode, encode, s, type Schema } from '@salt-ts/transport/internal';
import { Database } from './database.js';
import type { JobLoad, JobMinion, JobResult, MineEntry, MinionData, MinionDataKind, Store } from './store.js';

const { optional, oneOrMany, text } = s;
const LOAD = s.record({
  jid: s.jid,
  fun: oneOrMany(text),
  arg: s.list(s.any),
  tgt: oneOrMany(text),
  tgt_type: text,
  user: text,
  ret: text,
  metadata: optional(s.any),
});
const RESULT = s.record({ return: s.any, retcode: s.int, success: s.flag, out: optional(text) });
const MINE_ENTRY = s.record({
  name: text,
  value: s.any,
  allow_tgt: optional(oneOrMany(text)),
  allow_tgt_type: optional(text),
});
const PAGE = 200;

type Blob = ArrayBuffer;

const pack = (data: object): Buffer => asBuffer(encode(data as Data));
const unpack = <T>(schema: Schema<T>, blob: Blob): T => schema(decode(new Uint8Array(blob)), 'a stored record');
const unpackIfAny = <T>(schema: Schema<T>, blob: Blob | null | undefined): T | undefined =>
  blob ? unpack(schema, blob) : undefined;

export class SqliteStore implements Store {
  readonly #db: Database;

  constructor(path: string) {
    this.#db = new Database(path);
  }

  addJob(load: JobLoad, minions: readonly string[]): Promise<void> {
    const packed = pack(load);
    return this.#db.write(() => {
      this.#db.change('INSERT INTO jobs VALUES (?, ?, NULL, ?)', load.jid, Date.now(), packed);
      const ids = JSON.stringify(minions);
      this.#db.change("INSERT INTO job_minions SELECT ?, value, 'awaited', NULL FROM json_each(?)", load.jid, ids);
    });
  }

  addFinishedJob(load: JobLoad, id: string, result: JobResult, origin: string): Promise<boolean> {
    const [packedLoad, packedResult] = [pack(load), pack(result)];
    return this.#db.write(() => {
      const insert = 'INSERT INTO jobs VALUES (?, ?, ?, ?) ON CONFLICT (origin) DO NOTHING';
      if (this.#db.change(insert, load.jid, Date.now(), origin, packedLoad) === 0) return false;
      return this.#db.change("INSERT INTO job_minions VALUES (?, ?, 'returned', ?)", load.jid, id, packedResult) === 1;
    });
  }

  addResult(jid: string, id: string, result: JobResult): Promise<'stored' | 'repeated' | 'unknown'> {
    const packed = pack(result);
    return this.#db.write(() => {
      const update =
        "UPDATE job_minions SET status = 'returned', result = ? WHERE jid = ? AND minion = ? AND status != 'returned'";
      if (this.#db.change(update, packed, jid, id) === 1) return 'stored';
      const found = this.#db.rows('SELECT 1 FROM job_minions WHERE jid = ? AND minion = ?', jid, id);
      return found.length > 0 ? 'repeated' : 'unknown';
    });
  }

  setStatus(jid: string, id: string, status: string): Promise<void> {
    const update = "UPDATE job_minions SET status = ? WHERE jid = ? AND minion = ? AND status != 'returned'";
    return this.#db.write(() => void this.#db.change(update, status, jid, id));
  }

  async job(jid: string): Promise<JobLoad | undefined> {
    return unpackIfAny(LOAD, this.#db.rows<{ load: Blob }>('SELECT load FROM jobs WHERE jid = ?', jid)[0]?.load);
  }

  async *jobs(): AsyncIterable<JobLoad> {
    for (let below: string | undefined = 'z'; below !== undefined; await nextTurn()) {
      const select = `SELECT jid, load FROM jobs WHERE jid < ? ORDER BY jid DESC LIMIT ${PAGE}`;
      const page: { jid: string; load: Blob }[] = this.#db.rows(select, below);
      for (const { load } of page) yield unpack(LOAD, load);
      below = page[PAGE - 1]?.jid;
    }
  }

  async jobMinions(jid: string): Promise<JobMinion[]> {
    const select = 'SELECT minion, status, result FROM job_minions WHERE jid = ? ORDER BY minion';
    const rows = this.#db.rows<{ minion: string; status: JobMinion['status']; result: Blob | null }>(select, jid);
    return rows.map(({ minion, status, result }) => ({ id: minion, status, result: unpackIfAny(RESULT, result) }));
  }

  async pruneJobs({ before, maxBytes }: { before: number; maxBytes: number }): Promise<void> {
    // The newest job stays whatever its size, and the work is cut into short steps.
    const oldest = 'SELECT jid, created FROM jobs ORDER BY created LIMIT 2';
    const dropSome = (): boolean => {
      for (const until = performance.now() + 20; performance.now() < until;) {
        const [job, newer] = this.#db.rows<{ jid: string; created: number }>(oldest);
        if (!job || !(job.created < before || (newer && this.#usedBytes() > maxBytes))) return false;
        this.#db.change('DELETE FROM job_minions WHERE jid = ?', job.jid);
        this.#db.change('DELETE FROM jobs WHERE jid = ?', job.jid);
      }
      return true;
    };
    while (await this.#db.write(dropSome));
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
    return this.#db.rows<{ id: string }>('SELECT id FROM minions UNION SELECT minion FROM mine').map(({ id }) => id);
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

  #usedBytes(): number {
    const used =
      'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size';
    return this.#db.rows<{ bytes: number }>(used)[0]?.bytes ?? 0;
  }
}
