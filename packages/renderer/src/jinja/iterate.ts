import { type Dict, SaltError, tuple, typeName, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from './objects/template-object.js';

/** A dict's `items()`. `Array.from` would take several times as long. */
export function pairsOf(dict: Dict): Value[] {
  const pairs: Value[] = [];
  dict.forEach((value, key) => pairs.push(tuple([key, value])));
  return pairs;
}

/** What Python's `iter()` would give, or undefined when the value has no items. */
export function itemsOf(value: Value): readonly Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value.keys()];
  if (typeof value === 'string') return Array.from(value);
  if (value instanceof Uint8Array) return [...value];
  return value instanceof TemplateObject ? value.items?.() : undefined;
}

export function iterate(value: Value): readonly Value[] {
  const items = itemsOf(value);
  if (!items) throw new SaltError('type-error', `a value of type ${typeName(value)} has no items to go through`);
  return items;
}
