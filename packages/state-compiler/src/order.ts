import { type Dict, float, isFloat, numeric, str, type Value } from '@salt-ts/core/internal';

/** How far beyond every numbered state `last` lies. Negative orders count back from there. */
const LAST = 1_000_000;

/** Gives each chunk a numeric `order`, and sorts by it, then by module, name and function. */
export function orderChunks(chunks: Iterable<Dict>): Dict[] {
  const all = [...chunks];
  const unnumbered = placeForUnnumbered(all);
  const ranked = all.map((chunk) => ({ chunk, rank: settleOrder(chunk, unnumbered) }));
  ranked.sort((a, b) => a.rank - b.rank || compareText(tieBreaker(a.chunk), tieBreaker(b.chunk)));
  return ranked.map(({ chunk }) => chunk);
}

/** After every whole-numbered state. The exact figure shows in the low data, so it is Salt's: it moves in leaps. */
function placeForUnnumbered(chunks: readonly Dict[]): number {
  let place = 1;
  for (const chunk of chunks) {
    const order = chunk.get('order');
    const number = isFloat(order) ? undefined : numeric(order);
    if (number !== undefined && number >= place) place = Number(number) + 100;
  }
  return place;
}

function settleOrder(chunk: Dict, unnumbered: number): number {
  const written = chunk.get('order');
  if (written === undefined) {
    chunk.set('order', unnumbered);
    return unnumbered;
  }
  const given = numeric(written);
  const position = chunk.get('name_order');
  let rank = Number(given ?? (written === 'first' ? 0 : written === 'last' ? unnumbered + LAST : unnumbered));
  if (typeof position === 'number') rank += position / 10_000;
  if (rank < 0) rank += unnumbered + LAST;
  if (position !== undefined || rank !== given) {
    chunk.set('order', position !== undefined || isFloat(written) ? float(rank) : rank);
    chunk.delete('name_order');
  }
  return rank;
}

function tieBreaker(chunk: Dict): string {
  const part = (key: Value): string => str(chunk.get(key) ?? null);
  return part('state') + part('name') + part('fun');
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
