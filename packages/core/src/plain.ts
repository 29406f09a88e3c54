import { str } from './repr.js';
import { type Dict, Float, int, PyObject, type Value } from './values.js';

/** A value in which a plain object may stand for a dict. Keys that users choose belong in a `Map`. */
export type Data = Value | readonly Data[] | { readonly [key: string]: Data | undefined };

/** Ordinary JavaScript data, as the public APIs give it. */
export type Plain = null | boolean | number | bigint | string | Uint8Array | Plain[] | { [key: string]: Plain };

/** Turns plain objects into dicts, dropping undefined members. What is already a value keeps its identity. */
export function toValue(data: Data | undefined): Value {
  if (data === undefined) return null;
  if (typeof data === 'bigint') return int(data);
  if (typeof data !== 'object' || data === null || data instanceof Map) return data;
  if (data instanceof Float || data instanceof Uint8Array || data instanceof PyObject) return data;
  if (!Array.isArray(data)) return dict(data as Record<string, Data>);
  const items = data.map(toValue);
  return items.every((item, index) => item === data[index]) ? (data as Value[]) : items;
}

/** A dict with the members of an object literal. */
export function dict(members: { readonly [key: string]: Data | undefined } = {}): Dict {
  const result: Dict = new Map();
  for (const [key, member] of Object.entries(members)) {
    if (member !== undefined) result.set(key, toValue(member));
  }
  return result;
}

/** Turns dicts into objects with string keys, and floats into numbers. */
export function toPlain(value: Value): Plain {
  if (value instanceof Float) return value.value;
  if (value instanceof PyObject) return value.str();
  if (Array.isArray(value)) return value.map(toPlain);
  // `fromEntries` defines properties, so `__proto__` stays an ordinary key.
  if (value instanceof Map) return Object.fromEntries(Array.from(value, ([key, item]) => [str(key), toPlain(item)]));
  return value;
}
