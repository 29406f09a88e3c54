import { type MaybePromise, truthy, type Value } from '@salt-ts/core/internal';
import { after, mapInOrder } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { Undefined } from '../objects/undefined.js';
import { getItem } from '../python/access.js';

/** Reads an item's value at a dotted `attribute` such as `owner.groups.0`. Without one, it gives the item itself. */
export function picker(
  attribute: Value | undefined,
  rendering: Rendering,
  fallback: Value = null,
): (item: Value) => MaybePromise<Value> {
  if (attribute === undefined || attribute === null) return (item) => item;
  const path =
    typeof attribute === 'string'
      ? attribute.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part))
      : [attribute];
  const step = (value: Value, key: Value): MaybePromise<Value> =>
    after(getItem(value, key, rendering), (found) =>
      fallback !== null && found instanceof Undefined ? fallback : found,
    );
  return (item) =>
    path.reduce<MaybePromise<Value>>((reached, key) => after(reached, (value) => step(value, key)), item);
}

export function pluck(
  items: readonly Value[],
  attribute: Value | undefined,
  rendering: Rendering,
  fallback?: Value,
): MaybePromise<Value[]> {
  return mapInOrder(items, picker(attribute, rendering, fallback));
}

/** Jinja sorts and groups strings without regard to case, unless told otherwise. */
export function foldCase(keys: readonly Value[], caseSensitive: Value | undefined): readonly Value[] {
  return truthy(caseSensitive) ? keys : keys.map((key) => (typeof key === 'string' ? key.toLowerCase() : key));
}
