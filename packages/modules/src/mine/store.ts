import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { type Dict, dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import { decode, encode } from '@salt-ts/transport/internal';
import { writeFileAtomically } from '../host/atomic-write.js';

export type MineEntry = {
  readonly name: string;
  readonly value: Value;
  readonly allow_tgt?: Value | undefined;
  readonly allow_tgt_type?: Value | undefined;
};

export interface MineStore {
  set(entries: readonly MineEntry[], clear: boolean): Promise<unknown>;
  delete(name: string): Promise<unknown>;
  /** For each name that has entries, the values by minion id. */
  get(tgt: Value, tgt_type: string, names: string[]): Promise<Dict>;
}

/** The master's mine, or for a masterless minion a file of its own entries. */
export function mineStore(context: Context): MineStore {
  const ask = context.minion?.askMaster;
  if (!ask) return localStore(context);
  return {
    set: (entries, clear) => ask('mine.set', { entries, clear }),
    delete: (name) => ask('mine.delete', { name }),
    get: async (tgt, tgt_type, names) => (await ask('mine.get', { tgt, tgt_type, names })) as Dict,
  };
}

function localStore(context: Context): MineStore {
  const file = join(str(context.opts.get('cachedir') ?? ''), 'mine-v1.msgpack');
  const read = (): Dict => [existsSync(file) ? decode(readFileSync(file)) : null].find(isDict) ?? new Map();
  const write = (values: Iterable<[Value, Value]>): Promise<void> => {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return writeFileAtomically(file, encode(new Map(values)), { mode: 0o600 });
  };
  return {
    set: (entries, clear) =>
      write([...(clear ? [] : read()), ...entries.map(({ name, value }): [Value, Value] => [name, value])]),
    delete: (name) => write([...read()].filter(([key]) => key !== name)),
    async get(tgt, type, names) {
      const id = str(context.opts.get('id') ?? '');
      const values = [...read()].filter(([name]) => names.includes(str(name)));
      if (values.length === 0) return new Map();
      const matcher = compileMatcher(Array.isArray(tgt) ? tgt.map(str) : str(tgt), { type });
      const pillar = matcher.readsPillar ? await context.pillar() : dict();
      if (!matcher.matches({ id, grains: await context.grains(), pillar })) return new Map();
      return new Map(values.map(([name, value]) => [name, new Map([[id, value]])]));
    },
  };
}
