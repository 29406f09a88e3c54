import { equals, numeric, Tuple, typeName, type Value } from '@salt-ts/core/internal';
import { compareText } from '../yaml/index.js';
import { TemplateObject } from './objects/template-object.js';
import { typeError } from './python/arguments.js';

/** Python's ordering: negative, zero or positive, or NaN when neither comes first. Unlike types are refused. */
export function compare(left: Value, right: Value): number {
  if (typeof left === 'string' && typeof right === 'string') return compareText(left, right);
  const [a, b] = [numeric(left), numeric(right)];
  if (a !== undefined && b !== undefined) return a < b ? -1 : a > b ? 1 : a >= b ? 0 : NaN;
  if (Array.isArray(left) && Array.isArray(right) && left instanceof Tuple === right instanceof Tuple) {
    const at = left.findIndex((item, index) => index < right.length && !equals(item, right[index] ?? null));
    return at === -1 ? left.length - right.length : compare(left[at] ?? null, right[at] ?? null);
  }
  if (left instanceof Uint8Array && right instanceof Uint8Array) return compare([...left], [...right]);
  const order = left instanceof TemplateObject ? left.compare?.(right) : undefined;
  if (order !== undefined) return order;
  const reversed = right instanceof TemplateObject ? right.compare?.(left) : undefined;
  if (reversed !== undefined) return -reversed;
  throw typeError(`cannot tell whether ${typeName(left)} or ${typeName(right)} comes first`);
}

/** Python's `sorted`: stable in both directions, with each key computed once. */
export function sortedBy(items: readonly Value[], keys: readonly Value[], reverse: boolean): Value[] {
  const direction = reverse ? -1 : 1;
  const order = keys.map((_key, index) => index).sort((a, b) => direction * compare(keys[a] ?? null, keys[b] ?? null));
  return order.map((index) => items[index] ?? null);
}
