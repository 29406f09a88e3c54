import { truthy, tuple, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { limitError } from '../limits.js';
import { toInteger, valueError } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';

const MOST_STEPS = 2_000_000;
const LONGEST_TUPLE = 1000;

/**
 * Every tuple with one item from each pool, in order. `allows` sees the positions chosen so far, and a candidate.
 * The tuples are made at once, so their number is bounded.
 */
function choices(pools: (readonly Value[])[], allows: (chosen: number[], next: number) => boolean): Value[] {
  const results: Value[] = [];
  const chosen: number[] = [];
  let steps = 0;
  function extend(): void {
    const pool = pools[chosen.length];
    steps += pool?.length ?? chosen.length;
    if (steps > MOST_STEPS) throw limitError('making these combinations takes too many steps', MOST_STEPS);
    if (!pool) results.push(tuple(chosen.map((position, place) => pools[place]?.[position] ?? null)));
    for (const position of pool?.keys() ?? []) {
      if (!allows(chosen, position)) continue;
      chosen.push(position);
      extend();
      chosen.pop();
    }
  }
  extend();
  return results;
}

function repeated(pools: readonly Value[], times: Value): (readonly Value[])[] {
  const count = toInteger(times);
  if (count < 0 || count * pools.length > LONGEST_TUPLE)
    throw valueError(`a combination holds from 0 to ${LONGEST_TUPLE} items`);
  const lists = pools.map(iterate);
  return Array.from({ length: count }, () => lists).flat();
}

function zip(iterables: Value[], pickLength: (...lengths: number[]) => number, filler: Value): Value[] {
  const lists = iterables.map(iterate);
  const length = pickLength(...lists.map((list) => list.length));
  return Array.from({ length }, (_, at) =>
    tuple(lists.map((list) => (at < list.length ? (list[at] ?? null) : filler))),
  );
}

export default {
  zip: filter(['*iterables', 'strict?'], ([iterables, strict]) => {
    if (truthy(strict) && new Set(iterables.map((one) => iterate(one).length)).size > 1)
      throw valueError('the lists differ in length');
    return zip(iterables, Math.min, null);
  }),
  zip_longest: filter(['*iterables', 'fillvalue?'], ([iterables, filler = null]) => zip(iterables, Math.max, filler)),
  compress: filter(['data', 'selectors'], ([data, selectors]) => {
    const wanted = iterate(selectors);
    return iterate(data).filter((_item, at) => truthy(wanted[at]));
  }),
  product: filter(['*iterables', 'repeat?'], ([iterables, times = 1]) =>
    choices(repeated(iterables, times), () => true),
  ),
  permutations: filter(['iterable', 'r?'], ([iterable, size]) => {
    const items = [...iterate(iterable)];
    return choices(repeated([items], size ?? items.length), (chosen, next) => !chosen.includes(next));
  }),
  combinations: filter(['iterable', 'r'], ([items, size]) =>
    choices(repeated([items], size), (chosen, next) => next > (chosen.at(-1) ?? -1)),
  ),
  combinations_with_replacement: filter(['iterable', 'r'], ([items, size]) =>
    choices(repeated([items], size), (chosen, next) => next >= (chosen.at(-1) ?? 0)),
  ),
} satisfies FilterTable;
