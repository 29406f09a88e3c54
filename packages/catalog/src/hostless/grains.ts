import { type Dict, str, traverse, type Value } from '@salt-ts/core/internal';
import { type Implementation, implementFunctions } from '../functions.js';
import specs from '../specs/data/grains.js';
import { filterBy, valueAt, valuesAt } from './lookup.js';
import { loadSerializer } from './serializers/index.js';

const STAND_INS = new Map<Value, string>([
  ['id', 'MINION.DOMAINNAME'],
  ['fqdn', 'MINION.DOMAINNAME'],
  ['domain', 'DOMAINNAME'],
  ['host', 'MINION'],
  ['localhost', 'MINION'],
  ['nodename', 'MINION'],
]);

const get: Implementation<typeof specs.get.params> = async ({ grains }, args) => {
  const value = traverse(await grains(), args.key, args.delimiter);
  if (value === undefined) return args.default;
  if (args.ordered) return value;
  const json = await loadSerializer('json');
  return json.deserialize({ file: 'grains', text: json.serialize(value, new Map()) }, new Map());
};

export default implementFunctions(specs, {
  get,
  fetch: get,
  async item({ grains }, { args, default: fallback, delimiter, sanitize }) {
    const found = valuesAt(await grains(), args, fallback, delimiter);
    return sanitize ? sanitized(found) : found;
  },
  items: async ({ grains }, { sanitize }) => (sanitize ? sanitized(await grains()) : new Map(await grains())),
  ls: async ({ grains }) => [...(await grains()).keys()].map((name) => str(name)).sort((a, b) => (a < b ? -1 : 1)),
  has_value: async ({ grains }, { key }) => traverse(await grains(), key) !== undefined,
  equals: async ({ grains }, { key, value }) => str(valueAt(await grains(), key, '')) === str(value),
  filter_by: async ({ grains }, args) => filterBy(args.lookup_dict, traverse(await grains(), args.grain), args),
});

function sanitized(grains: Dict): Dict {
  const masked = (serial: string): string =>
    serial.slice(0, Math.floor(serial.length * 0.75)).padEnd(serial.length, 'X');
  return new Map(
    Array.from(grains, ([name, value]) => [
      name,
      name === 'serialnumber' ? masked(str(value)) : (STAND_INS.get(name) ?? value),
    ]),
  );
}
