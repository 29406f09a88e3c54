import { SaltError } from './diagnostics.js';
import { dictGet, dictSet, equals } from './equality.js';
import { didYouMean } from './suggest.js';
import { deepCopy, type Dict, isDict, Tuple, typeName, type Value } from './values.js';

export const MERGE_STRATEGIES: readonly string[] = ['smart', 'recurse', 'none', 'overwrite', 'aggregate', 'list'];

export interface UpdateOptions {
  /** Append the items that a list lacks, rather than replacing the list. */
  readonly mergeLists?: boolean | undefined;
}

export interface MergeOptions extends UpdateOptions {
  /** One of `MERGE_STRATEGIES`; `smart` by default. */
  readonly strategy?: string | undefined;
}

/** Merges `update` into `dest` at every depth, and returns `dest`. As in Salt, what is taken over is shared, not copied. */
export function updateDict(dest: Dict, update: Dict, options: UpdateOptions = {}): Dict {
  for (const [key, value] of update) {
    const old = dictGet(dest, key);
    if (isDict(old) && isDict(value)) updateDict(old, value, options);
    else dictSet(dest, key, options.mergeLists && isList(old) && isList(value) ? extended(old, value) : value);
  }
  return dest;
}

/** Merges two dicts into a new one by one of Salt's strategies. Neither is changed. */
export function mergeValues(base: Dict, update: Dict, options?: MergeOptions): Dict;
export function mergeValues(base: Value, update: Value, options?: MergeOptions): Value;
export function mergeValues(base: Value, update: Value, options: MergeOptions = {}): Value {
  const { strategy = 'smart' } = options;
  if (!MERGE_STRATEGIES.includes(strategy)) {
    const help = didYouMean(strategy, MERGE_STRATEGIES) ?? `use one of ${MERGE_STRATEGIES.join(', ')}`;
    throw new SaltError('unknown-strategy', `there is no merge strategy "${strategy}"`, { help });
  }
  if (!isDict(base) || !isDict(update)) {
    if (strategy === 'aggregate') return update;
    throw new SaltError('type-error', `only dicts can be merged, not ${typeName(base)} and ${typeName(update)}`);
  }
  const merged = deepCopy(base);
  if (strategy === 'list') {
    for (const [key, old] of merged) {
      const value = dictGet(update, key);
      if (value !== undefined) merged.set(key, [old, value]);
    }
  } else if (strategy === 'overwrite' || strategy === 'aggregate') {
    for (const [key, value] of update) dictSet(merged, key, deepCopy(value));
  } else updateDict(merged, update, options);
  return merged;
}

function isList(value: Value | undefined): value is Value[] {
  return Array.isArray(value) && !(value instanceof Tuple);
}

function extended(old: Value[], added: Value[]): Value[] {
  const texts = new Set(old.filter((item) => typeof item === 'string'));
  const isKnown = (item: Value): boolean =>
    typeof item === 'string' ? texts.has(item) : old.some((other) => equals(other, item));
  return [...deepCopy(old), ...added.filter((item) => !isKnown(item))];
}
