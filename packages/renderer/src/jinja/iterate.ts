import { SaltError, typeName, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from './objects/template-object.js';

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
