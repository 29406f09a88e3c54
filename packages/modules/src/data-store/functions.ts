import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Context, dataStoreSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Dict, equals, isDict, SaltError, type Value } from '@salt-ts/core/internal';
import { decode, encode } from '@salt-ts/transport/internal';
import { inTurn } from '../grain-store/grains-file.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { cachePath } from '../state/store.js';

const fileOf = (context: Context): string => cachePath(context, 'data-v1.msgpack');

function load(context: Context): Dict {
  const file = fileOf(context);
  const stored = existsSync(file) ? decode(readFileSync(file)) : new Map();
  if (isDict(stored)) return stored;
  throw new SaltError('bad-datastore', `${file} does not hold a dict`, { help: 'data.clear empties it' });
}

async function save(context: Context, store: Dict): Promise<boolean> {
  mkdirSync(dirname(fileOf(context)), { recursive: true, mode: 0o700 });
  await writeFileAtomically(fileOf(context), encode(store), { mode: 0o600 });
  return true;
}

const valueIn = (store: Dict, key: Value, fallback: Value): Value =>
  store.has(key) ? (store.get(key) ?? null) : fallback;

export default implementFunctions(dataStoreSpecs, {
  load,
  dump: (context, { new_data }) => inTurn(() => save(context, new_data)),
  clear: (context) => inTurn(() => save(context, new Map())),
  update: (context, { key, value }) => inTurn(() => save(context, load(context).set(key, value))),
  cas: (context, { key, value, old_value }) =>
    inTurn(async () => {
      const store = load(context);
      return store.has(key) && equals(store.get(key) ?? null, old_value) && save(context, store.set(key, value));
    }),
  pop: (context, args) =>
    inTurn(async () => {
      const store = load(context);
      const value = valueIn(store, args.key, args.default);
      if (store.delete(args.key)) await save(context, store);
      return value;
    }),
  get(context, args) {
    const store = load(context);
    const one = (key: Value): Value => valueIn(store, key, args.default);
    return Array.isArray(args.key) ? args.key.map(one) : one(args.key);
  },
  has_key: (context, { key }) => load(context).has(key),
  keys: (context) => [...load(context).keys()],
  values: (context) => [...load(context).values()],
  items: load,
});
