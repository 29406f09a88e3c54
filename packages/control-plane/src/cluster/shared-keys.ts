import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { isMinionId, parsePublicKey } from '@salt-ts/transport/internal';
import { type KeyState, KeyStore, type StoredKey } from '../keys/key-store.js';
import { inBatches } from '../store/batches.js';
import { LOCKS, Postgres, type Sql } from '../store/postgres.js';

interface Filed {
  readonly state: KeyState;
  readonly pem: string;
}

/** A change to one id's keys. It holds only if PostgreSQL still has `before`. */
interface Draft {
  readonly id: string;
  readonly before: readonly Filed[];
  after: readonly Filed[];
  isSent: boolean;
}

const isOurs = (pem: string): boolean => parsePublicKey(pem) !== undefined;
const summary = (keys: readonly Filed[]): string => JSON.stringify(keys.map(({ state, pem }) => state + pem).sort());

/** The minions' keys in PostgreSQL, with a copy in memory. A change shows here at once, and is saved in the next turn. */
export class SharedKeys extends KeyStore {
  /** Called when an id's keys may have changed. */
  onChange: (id: string) => void = () => {};
  readonly #db: Postgres;
  readonly #confirmed = new Map<string, readonly Filed[]>();
  readonly #drafts = new Map<string, { draft: Draft; isSaved: Promise<boolean> }>();
  readonly #lists = new Map<KeyState, string[]>();
  /** Reads and writes take turns, so that no older answer replaces a newer. */
  readonly #sync = inBatches((items: (Draft | string)[]) => this.#syncAll(items), {
    keyOf: (item) => (typeof item === 'string' ? item : item.id),
  });

  constructor(db: Postgres, pkiDir: string) {
    super(pkiDir);
    this.#db = db;
  }

  /** Reads them all anew. */
  async load(): Promise<void> {
    const rows = await this.#db.rows<{ id: string }>('SELECT DISTINCT id FROM keys');
    await this.refresh([...new Set([...rows.map(({ id }) => id), ...this.#confirmed.keys()])]);
  }

  override list(state: KeyState): string[] {
    let ids = this.#lists.get(state);
    if (!ids) {
      const known = [...new Set([...this.#confirmed.keys(), ...this.#drafts.keys()])].filter(isMinionId);
      this.#lists.set(state, (ids = known.filter((id) => this.#keysOf(id).some((key) => key.state === state)).sort()));
    }
    return [...ids];
  }

  override read(state: KeyState, id: string): StoredKey[] {
    return this.#keysOf(id)
      .filter((key) => key.state === state)
      .map(({ pem }) => ({ path: `${this.#db.place}: ${state} key of ${id}`, pem, publicKey: parsePublicKey(pem) }))
      .sort((a, b) => Number(!a.publicKey) - Number(!b.publicKey));
  }

  override write(state: KeyState, id: string, pem: string): void {
    const others = this.#keysOf(id).filter((key) => key.state !== state || isOurs(key.pem) !== isOurs(pem));
    this.#change(id, [...others, { state, pem }]);
  }

  override move(id: string, from: KeyState, to: KeyState): void {
    const moved = this.read(from, id);
    this.delete(from, id);
    for (const { pem } of moved) this.write(to, id, pem);
  }

  override delete(state: KeyState, id: string): void {
    this.#change(
      id,
      this.#keysOf(id).filter((key) => key.state !== state),
    );
  }

  override async refresh(ids: readonly string[]): Promise<void> {
    await Promise.all(ids.map(this.#sync));
  }

  override async save(ids: readonly string[]): Promise<string[]> {
    const saved = await Promise.all(ids.map(async (id) => this.#drafts.get(id)?.isSaved ?? true));
    return ids.filter((_id, index) => !saved[index]);
  }

  override createFolders(): void {}

  override folders(): string[] {
    return [];
  }

  #keysOf(id: string): readonly Filed[] {
    if (!isMinionId(id)) throw new SaltError('bad-id', `"${id}" cannot be a minion's id`);
    return this.#drafts.get(id)?.draft.after ?? this.#confirmed.get(id) ?? [];
  }

  #change(id: string, after: readonly Filed[]): void {
    const latest = this.#drafts.get(id)?.draft;
    this.#lists.clear();
    if (latest && !latest.isSent) return void (latest.after = after);
    const draft: Draft = { id, before: this.#keysOf(id), after, isSent: false };
    const isSaved = this.#sync(draft);
    // Whoever made the change hears of the failure from `save`.
    isSaved.catch(() => {});
    this.#drafts.set(id, { draft, isSaved });
  }

  async #syncAll(items: (Draft | string)[]): Promise<boolean[]> {
    const ids = items.map((item) => (typeof item === 'string' ? item : item.id));
    const drafts = items.filter((item) => typeof item !== 'string');
    for (const draft of drafts) draft.isSent = true;
    const reading = drafts.length === 0 ? read(this.#db, ids) : write(this.#db, ids, drafts);
    const dropDrafts = (): void => {
      for (const draft of drafts) if (this.#drafts.get(draft.id)?.draft === draft) this.#drafts.delete(draft.id);
      if (drafts.length > 0) this.#lists.clear();
    };
    const found = await reading.catch((error: unknown) => {
      dropDrafts();
      for (const { id } of drafts) this.onChange(id);
      throw error;
    });
    dropDrafts();
    const changed = [...found].filter(([id, keys]) => summary(keys) !== summary(this.#confirmed.get(id) ?? []));
    for (const [id, keys] of changed) {
      if (keys.length > 0) this.#confirmed.set(id, keys);
      else this.#confirmed.delete(id);
      this.#lists.clear();
    }
    // A draft hides what PostgreSQL has, so its end is a change too.
    for (const id of new Set([...changed.map(([id]) => id), ...drafts.map(({ id }) => id)])) this.onChange(id);
    return items.map((item) => typeof item === 'string' || summary(found.get(item.id) ?? []) === summary(item.after));
  }
}

/** For a tool, which has no use for the rest of a master. */
export async function withSharedKeys<T>(config: Config, work: (keys: KeyStore) => Promise<T>): Promise<T> {
  const db = await Postgres.open(config);
  try {
    const keys = new SharedKeys(db, config.text('pki_dir'));
    await keys.load();
    return await work(keys);
  } finally {
    await db.close();
  }
}

async function read(sql: Sql, ids: readonly string[]): Promise<Map<string, readonly Filed[]>> {
  const found = new Map<string, Filed[]>(ids.map((id) => [id, []]));
  const rows = await sql.rows<Filed & { id: string }>('SELECT id, state, pem FROM keys WHERE id = ANY ($1)', ids);
  for (const { id, ...key } of rows) found.get(id)?.push(key);
  return found;
}

/** Gives the ids' keys as they are afterwards. */
async function write(db: Postgres, ids: readonly string[], drafts: Draft[]): Promise<Map<string, readonly Filed[]>> {
  const written = await db.exclusively<{ id: string }>(
    LOCKS.keys,
    drafts,
    (json) => `WITH sound AS (
       SELECT id, after FROM jsonb_to_recordset(${json}) AS draft (id text, before jsonb, after jsonb),
       LATERAL (SELECT coalesce(jsonb_agg(to_jsonb(keys) - 'id'), '[]') AS filed FROM keys WHERE keys.id = draft.id) kept
       WHERE filed @> before AND filed <@ before
     ), old AS (
       DELETE FROM keys WHERE id = ANY (ARRAY(SELECT id FROM sound))
     ), new AS (
       INSERT INTO keys SELECT id, state, pem FROM sound, jsonb_to_recordset(after) AS key (state text, pem text)
     ) SELECT id FROM sound`,
  );
  const sound = new Set(written.map(({ id }) => id));
  const others = ids.filter((id) => !sound.has(id));
  const found = others.length > 0 ? await read(db, others) : new Map<string, readonly Filed[]>();
  for (const { id, after } of drafts) if (sound.has(id)) found.set(id, after);
  return found;
}
