import { type Dict, numeric, type Value } from '@salt-ts/core/internal';

/** Orders text by code point, as Python does. JavaScript's `<` puts characters past U+FFFF too early. */
export function compareText(left: string, right: string): number {
  let at = 0;
  while (at < left.length && left.charCodeAt(at) === right.charCodeAt(at)) at += 1;
  return (left.codePointAt(at) ?? -1) - (right.codePointAt(at) ?? -1);
}

/** The entries in key order. Undefined where Python could not compare the keys, as with text beside numbers. */
export function sortedEntries(dict: Dict): [Value, Value][] | undefined {
  const entries: [Value, Value][] = [];
  dict.forEach((value, key) => entries.push([key, value]));
  if (entries.length < 2) return entries;
  if (entries.every((entry): entry is [string, Value] => typeof entry[0] === 'string')) {
    return entries.sort((a, b) => compareText(a[0], b[0]));
  }
  if (entries.some(([key]) => numeric(key) === undefined)) return undefined;
  return entries.sort(([a], [b]) => ((numeric(a) ?? 0) < (numeric(b) ?? 0) ? -1 : 1));
}
