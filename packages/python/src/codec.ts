import { Float, float, int, isOrdered, markOrdered, PyObject, Tuple, tuple, type Value } from '@salt-ts/core/internal';

/** A value as JSON. Whatever JSON would change is a list that starts with a tag. See `runtime/salt_ts/codec.py`. */
export type Encoded = null | boolean | number | string | Encoded[];

export function encode(value: Value): Encoded {
  if (typeof value === 'number') return Number.isSafeInteger(value) ? value : ['float', String(value)];
  if (typeof value === 'bigint') return ['int', String(value)];
  if (value === null || typeof value !== 'object') return value;
  if (value instanceof Float) return ['float', Object.is(value.value, -0) ? '-0' : String(value.value)];
  if (value instanceof Uint8Array) return ['bytes', Buffer.from(value).toString('base64')];
  if (value instanceof PyObject) return isSequence(value) ? encode(value.items()) : value.str();
  if (Array.isArray(value)) return [value instanceof Tuple ? 'tuple' : 'list', ...value.map(encode)];
  const encoded: Encoded[] = [isOrdered(value) ? 'ordered' : 'dict'];
  for (const [key, item] of value) encoded.push(encode(key), encode(item));
  return encoded;
}

/** What a template makes in place of a list, such as `range(3)`. */
function isSequence(value: PyObject): value is PyObject & { items(): Value[] } {
  return /^(?:dict_\w+|range|generator|set)$/.test(value.typeName) && 'items' in value;
}

export function decode(encoded: Encoded): Value {
  if (!Array.isArray(encoded)) return encoded;
  const [tag, ...parts] = encoded;
  if (tag === 'int') return int(BigInt(parts[0] as string));
  if (tag === 'float') return float(Number(parts[0]));
  if (tag === 'bytes') return new Uint8Array(Buffer.from(parts[0] as string, 'base64'));
  const items = parts.map(decode);
  if (tag === 'list') return items;
  if (tag === 'tuple') return tuple(items);
  const decoded = new Map<Value, Value>();
  for (let at = 0; at < items.length; at += 2) decoded.set(items[at] ?? null, items[at + 1] ?? null);
  return tag === 'ordered' ? markOrdered(decoded) : decoded;
}
