import {
  type Dict,
  dictGet,
  isDict,
  isOrdered,
  markOrdered,
  type MergeOptions,
  mergeValues,
  Tuple,
  updateDict,
  type Value,
} from '@salt-ts/core/internal';
import type { Place, SlsFile } from '@salt-ts/fileserver/internal';
import type { PillarOrigin } from './types.js';

/** What one file, or the command line, adds. */
export interface Layer {
  readonly data: Dict;
  /** The keys that an `include` put it under. */
  readonly under: readonly Value[];
  readonly written?: { readonly file: SlsFile; readonly place: Place };
}

/** Merged data, with the layers that it was made of. */
export interface Stack {
  readonly data: Dict;
  readonly layers: readonly Layer[];
}

export function stackOf(data: Dict, written?: Layer['written']): Stack {
  return { data, layers: [{ data, under: [], ...(written && { written }) }] };
}

export function nestUnder(keys: readonly string[], { data, layers }: Stack): Stack {
  return {
    data: keys.reduceRight((inner: Dict, key) => new Map([[key, inner]]), data),
    layers: layers.map((layer) => ({ ...layer, under: [...keys, ...layer.under] })),
  };
}

/** Later stacks win. None of them is changed. */
export function mergeStacks(stacks: readonly Stack[], options: MergeOptions): Stack {
  // Merging in place keeps a pillar of many files linear.
  const inPlace = ['smart', 'recurse', 'none'].includes(options.strategy ?? 'smart');
  let data = emptyLike(stacks[0]?.data);
  for (const [index, stack] of stacks.entries()) {
    const update = copyKeepingAliases(stack.data, new Map());
    data = inPlace || index === 0 ? updateDict(data, update, options) : mergeValues(data, update, options);
  }
  return { data, layers: stacks.flatMap((stack) => stack.layers) };
}

/** An empty dict whose keys outputters keep in order, or sort, as they do those of `model`. */
export function emptyLike(model: Dict | undefined): Dict {
  return model && isOrdered(model) ? markOrdered(new Map()) : new Map();
}

/** In Salt a dict that a YAML alias repeats stays one dict, so a later file's change shows under both keys. */
function copyKeepingAliases(dict: Dict, copies: Map<Dict, Dict>): Dict {
  const known = copies.get(dict);
  if (known) return known;
  const copy = emptyLike(dict);
  copies.set(dict, copy);
  const copyValue = (value: Value): Value => {
    if (isDict(value)) return copyKeepingAliases(value, copies);
    return Array.isArray(value) && !(value instanceof Tuple) ? value.map(copyValue) : value;
  };
  for (const [key, value] of dict) copy.set(key, copyValue(value));
  return copy;
}

export function originsOf(layers: readonly Layer[], path: readonly Value[]): PillarOrigin[] {
  return layers.flatMap(({ data, under, written }): PillarOrigin[] => {
    const whole = under.reduceRight((inner: Value, key) => new Map([[key, inner]]), data);
    const value = path.reduce(child, whole);
    if (value === undefined) return [];
    if (!written) return [{ value }];
    const place = path.slice(under.length).reduce((outer: Place, step) => outer.at(step), written.place);
    return [{ value, sls: written.file.name, saltenv: written.file.saltenv, span: place.span('key') }];
  });
}

function child(parent: Value | undefined, step: Value): Value | undefined {
  if (isDict(parent)) return dictGet(parent, step);
  return Array.isArray(parent) && typeof step === 'number' ? parent[step] : undefined;
}
