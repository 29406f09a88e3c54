import { asBuffer, type Parsed, s, type Schema } from '@salt-ts/transport/internal';

const { bytes, count, minionId, number, optional, record, text } = s;

/** What a backup holds. Apart from `files`, each is a table of PostgreSQL's, and its fields are the columns. */
export const KINDS = {
  /** The rest of `pki_dir`, such as the master's own key. */
  files: record({ path: s.path, mode: count, content: bytes }),
  keys: record({ id: minionId, state: s.oneOf('accepted', 'pending', 'rejected', 'denied'), pem: text }),
  tokens: record({ hash: text, name: text, eauth: text, groups: s.list(text), start: number, expire: number }),
  jobs: record({
    jid: s.jid,
    created: count,
    origin: optional(text),
    load: bytes,
    ticket: optional(text),
    deliver_until: count,
    sealed_order: optional(bytes),
  }),
  job_minions: record({ jid: s.jid, minion: text, status: text, result: optional(bytes) }),
  minions: record({ id: text, grains: optional(bytes), pillar: optional(bytes) }),
  mine: record({ minion: text, name: text, entry: bytes }),
} satisfies Record<string, Schema<object>>;

export type Kind = keyof typeof KINDS;
export type Row<K extends Kind> = Parsed<(typeof KINDS)[K]>;
export type Entry = { [K in Kind]: { readonly kind: K; readonly row: Row<K> } }[Kind];

/** The tables that `master.db` has too. */
export const STORE_COLUMNS = {
  jobs: ['jid', 'created', 'origin', 'load', 'ticket', 'deliver_until', 'sealed_order'],
  job_minions: ['jid', 'minion', 'status', 'result'],
  minions: ['id', 'grains', 'pillar'],
  mine: ['minion', 'name', 'entry'],
} as const;

export const COLUMNS = {
  keys: ['id', 'state', 'pem'],
  tokens: ['hash', 'name', 'eauth', 'groups', 'start', 'expire'],
  ...STORE_COLUMNS,
} as const satisfies { [K in Kind]?: readonly (keyof Row<K>)[] };

export type Table = keyof typeof COLUMNS;

/** Where a master keeps its keys, tokens and store. */
export interface Holder {
  /** Names it in messages. */
  readonly place: string;
  /** As they were at one moment, also while masters run. */
  entries(): AsyncIterable<Entry>;
  /** Whether it has a minion's key or a job. */
  isInUse(): Promise<boolean>;
  /** Takes these in place of what it has. `masterKey` is the public key that goes with them. */
  replace(entries: AsyncIterable<Entry>, masterKey: string | undefined): Promise<void>;
  close(): Promise<void>;
}

const MOST_ROWS = 500;
const MOST_BYTES = 4 * 2 ** 20;

/** Runs of entries of one kind, each small enough for one statement. */
export async function* inRuns(entries: AsyncIterable<Entry>): AsyncIterable<[Entry, ...Entry[]]> {
  let run: [Entry, ...Entry[]] | undefined;
  let size = 0;
  for await (const entry of entries) {
    if (run?.[0].kind === entry.kind && run.length < MOST_ROWS && size < MOST_BYTES) run.push(entry);
    else {
      if (run) yield run;
      [run, size] = [[entry], 0];
    }
    for (const value of Object.values(entry.row)) if (value instanceof Uint8Array) size += value.length;
  }
  if (run) yield run;
}

/** In the order of `COLUMNS`, as both databases take them. */
export function valuesOf({ kind, row }: Entry): (string | number | Buffer | null)[] {
  return COLUMNS[kind as Table].map((column) => {
    const value = (row as Record<string, string | number | Uint8Array | undefined>)[column] ?? null;
    return value instanceof Uint8Array ? asBuffer(value) : value;
  });
}
