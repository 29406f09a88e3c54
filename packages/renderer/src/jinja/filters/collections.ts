import { equals, pairsOf, str, truthy, type Value } from '@salt-ts/core/internal';
import { sortedBy } from '../compare.js';
import { after, mapInOrder } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { iterate } from '../iterate.js';
import { checkItemCount } from '../limits.js';
import { PySet } from '../objects/py-set.js';
import { OneShot } from '../objects/sequences.js';
import { Undefined } from '../objects/undefined.js';
import { lengthOf, NamedTuple } from '../python/access.js';
import { refuse, toDict, toInteger, valueError } from '../python/arguments.js';
import { arithmetic } from '../python/arithmetic.js';
import { methodOf, type Native, tableOf } from '../signature.js';
import { foldCase, pluck } from './keys.js';

const filter = methodOf<Rendering>();
const length = filter(['obj'], ([value]) => lengthOf(value));

function orEmpty(item: Value | undefined, which: string, rendering: Rendering): Value {
  return item === undefined ? rendering.missing(() => ({ message: `an empty sequence has no ${which} item` })) : item;
}

function positive(value: Value, role: string): number {
  const count = toInteger(value, role);
  if (count < 1) throw valueError(`${role} must be at least 1`);
  checkItemCount(count);
  return count;
}

function batch(items: readonly Value[], size: number, fill: Value): Value[][] {
  const rows = Array.from({ length: Math.ceil(items.length / size) }, (_, row) =>
    items.slice(row * size, (row + 1) * size),
  );
  const last = rows.at(-1);
  while (last && fill !== null && last.length < size) last.push(fill);
  return rows;
}

function columns(items: readonly Value[], count: number, fill: Value): Value[][] {
  const longer = items.length % count;
  const startOf = (column: number): number => column * Math.floor(items.length / count) + Math.min(column, longer);
  return Array.from({ length: count }, (_, column) => [
    ...items.slice(startOf(column), startOf(column + 1)),
    ...(fill !== null && column >= longer ? [fill] : []),
  ]);
}

/** `labels` are the keys as written, and `keys` as compared. */
function groups(items: readonly Value[], labels: readonly Value[], keys: readonly Value[]): Value[] {
  const found: Value[] = [];
  let current: { key: Value; members: Value[] } | undefined;
  for (const index of sortedBy([...items.keys()], keys, false).map(Number)) {
    const key = keys[index] ?? null;
    if (!current || !equals(current.key, key)) {
      current = { key, members: [] };
      const pair = new NamedTuple();
      pair.names = ['grouper', 'list'];
      pair.push(labels[index] ?? null, current.members);
      found.push(pair);
    }
    current.members.push(items[index] ?? null);
  }
  return found;
}

export const COLLECTION_FILTERS = tableOf<Native<Rendering>>({
  length,
  count: length,
  list: filter(['value'], ([value]) => [...iterate(value)]),
  items: filter(['value'], ([value]) => new OneShot(value instanceof Undefined ? [] : pairsOf(toDict(value)))),
  first: filter(['seq'], ([value], rendering) =>
    orEmpty(value instanceof OneShot ? value.next() : iterate(value)[0], 'first', rendering),
  ),
  last: filter(['seq'], ([value], rendering) => {
    if (value instanceof OneShot) refuse(value, 'the value before "last"', 'a list');
    return orEmpty(iterate(value).at(-1), 'last', rendering);
  }),
  random: filter(['seq'], ([value], rendering) =>
    orEmpty(iterate(value)[Math.floor(Math.random() * lengthOf(value))], 'random', rendering),
  ),
  reverse: filter(['value'], ([value]) => {
    const items = [...iterate(value)].reverse();
    if (typeof value === 'string') return items.map(str).join('');
    return value instanceof OneShot || value instanceof PySet ? items : new OneShot(items);
  }),
  join: filter(['value', 'd?', 'attribute?'], ([value, glue = '', attribute], rendering) =>
    after(pluck(iterate(value), attribute, rendering), (items) => items.map(str).join(str(glue))),
  ),
  sort: filter(
    ['value', 'reverse?', 'case_sensitive?', 'attribute?'],
    ([value, reverse, caseSensitive, by], rendering) => {
      const items = iterate(value);
      const attributes: (Value | undefined)[] = typeof by === 'string' ? by.split(',') : [by];
      return after(
        mapInOrder(attributes, (attribute) => pluck(items, attribute, rendering)),
        (plucked) => {
          const keys = items.map((_, index) => [
            ...foldCase(
              plucked.map((column) => column[index] ?? null),
              caseSensitive,
            ),
          ]);
          return sortedBy(items, keys, truthy(reverse));
        },
      );
    },
  ),
  dictsort: filter(['value', 'case_sensitive?', 'by?', 'reverse?'], ([value, caseSensitive, by = 'key', reverse]) => {
    if (by !== 'key' && by !== 'value') throw valueError('dictsort sorts by "key" or by "value"');
    const dict = toDict(value, 'the value before "dictsort"');
    const keys = foldCase([...(by === 'key' ? dict.keys() : dict.values())], caseSensitive);
    return sortedBy(pairsOf(dict), keys, truthy(reverse));
  }),
  groupby: filter(
    ['value', 'attribute', 'default?', 'case_sensitive?'],
    ([value, by, fallback, caseSensitive], rendering) => {
      const items = iterate(value);
      return after(pluck(items, by, rendering, fallback), (labels) =>
        groups(items, labels, foldCase(labels, caseSensitive)),
      );
    },
  ),
  sum: filter(['iterable', 'attribute?', 'start?'], ([value, attribute, start = 0], rendering) =>
    after(pluck(iterate(value), attribute, rendering), (items) =>
      items.reduce<Value>((total, item) => arithmetic('+', total, item), start),
    ),
  ),
  batch: filter(
    ['value', 'linecount', 'fill_with?'],
    ([value, size, fill = null]) => new OneShot(batch(iterate(value), positive(size, 'the size of a batch'), fill)),
  ),
  slice: filter(
    ['value', 'slices', 'fill_with?'],
    ([value, count, fill = null]) =>
      new OneShot(columns(iterate(value), positive(count, 'the number of slices'), fill)),
  ),
});
