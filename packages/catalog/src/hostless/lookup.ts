import {
  deepCopy,
  type Dict,
  dictGet,
  isDict,
  matchGlob,
  SaltError,
  str,
  traverse,
  truthy,
  typeName,
  updateDict,
  type Value,
} from '@salt-ts/core/internal';
import type { Args } from '../params.js';
import type { lookupOptions } from '../specs/data/lookup.js';

/** What is at a path, even if that is None, and otherwise `fallback`. */
export function valueAt(data: Value, path: string, fallback: Value, delimiter = ':'): Value {
  const found = traverse(data, path, delimiter);
  return found === undefined ? fallback : found;
}

/** Each path with what is there. */
export function valuesAt(data: Value, paths: readonly Value[], fallback: Value, delimiter = ':'): Dict {
  return new Map(paths.map((path) => [path, valueAt(data, str(path), fallback, delimiter)]));
}

export function expectDict(value: Value, what: string): Dict {
  if (isDict(value)) return value;
  throw new SaltError('invalid-argument', `${what} must be a dict, not this ${typeName(value)}`);
}

/** Chooses from `table` by a value, or by the first of a list of values that has an entry. */
export function filterBy(table: Dict, value: Value | undefined, options: Args<typeof lookupOptions>): Value {
  const entryFor = (wanted: Value): Value => [...table].find(([key]) => matchGlob(str(key), str(wanted)))?.[1] ?? null;
  const wanted = value === undefined ? [] : Array.isArray(value) ? value : [value];
  let choice = wanted.map(entryFor).find((entry) => entry !== null) ?? dictGet(table, options.default) ?? null;
  const base = truthy(options.base) ? dictGet(table, options.base ?? null) : undefined;
  if (choice === null) choice = base ?? null;
  else if (isDict(base)) choice = updateDict(deepCopy(base), expectDict(choice, 'an entry that is merged over "base"'));
  return mergeOverChoice(choice, options.merge);
}

/** As in Salt, this changes the table's own entry. */
export function mergeOverChoice(choice: Value, merge: Value = null, mergeLists = false): Value {
  if (!truthy(merge)) return choice;
  const update = expectDict(merge, '"merge"');
  if (choice === null) return update;
  return updateDict(expectDict(choice, 'an entry that "merge" is merged over'), deepCopy(update), { mergeLists });
}
