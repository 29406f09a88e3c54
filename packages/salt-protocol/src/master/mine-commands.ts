import { isDict, str, type Value } from '@salt-ts/core/internal';
import { type RequestBody, s } from '@salt-ts/transport/internal';
import { type Commands, unlessRefused } from './command.js';

const UPDATE = s.record({ data: s.dict, clear: s.any });
const QUERY = s.record({ tgt: s.oneOrMany(s.text), tgt_type: s.optional(s.text), fun: s.oneOrMany(s.text) });
const GUARDED = s.record({
  __data__: s.any,
  allow_tgt: s.optional(s.oneOrMany(s.text)),
  allow_tgt_type: s.optional(s.text),
});

/** A value that only some may read comes wrapped, with the target of its readers. */
function entryOf([key, value]: [Value, Value]): RequestBody<'mine.set'>['entries'][number] {
  const name = str(key);
  if (!isDict(value) || !value.has('__saltmine_acl__')) return { name, value };
  const { __data__: inner, ...readers } = GUARDED(value, `the mine entry ${name}`);
  return { name, value: inner, ...readers };
}

export const MINE_COMMANDS: Commands = {
  async _mine(ask, load) {
    const { data, clear } = UPDATE(load, '_mine');
    await ask('mine.set', { entries: Array.from(data, entryOf), clear: clear === true });
    return true;
  },
  _mine_delete: (ask, load) => ask('mine.delete', { name: str(load.get('fun') ?? '') }).then(() => true),
  _mine_flush: (ask) => ask('mine.set', { entries: [], clear: true }).then(() => true),
  async _mine_get(ask, load) {
    const { tgt, tgt_type = 'glob', fun } = QUERY(load, '_mine_get');
    const names = typeof fun === 'string' ? [...new Set(fun.split(','))] : fun;
    const found = await unlessRefused(ask('mine.get', { tgt, tgt_type, names }), new Map());
    return typeof fun === 'string' && names.length === 1 ? (found.get(names[0] ?? '') ?? {}) : found;
  },
};
