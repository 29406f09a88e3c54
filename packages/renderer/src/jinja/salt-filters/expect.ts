import { type Dict, isInt, PyObject, SaltError, typeName, type Value } from '@salt-ts/core/internal';

/** The error for a value of the wrong type. An undefined value throws its own, which names the variable. */
export function wrongType(value: Value, wanted: string): SaltError {
  if (value instanceof PyObject) value.str();
  return new SaltError('type-error', `this filter needs ${wanted}, not a value of type ${typeName(value)}`);
}

export function expectText(value: Value): string {
  if (typeof value === 'string') return value;
  throw wrongType(value, 'text');
}

export function expectBytes(value: Value): Uint8Array {
  return value instanceof Uint8Array ? value : new TextEncoder().encode(expectText(value));
}

export function expectInt(value: Value): number {
  if (isInt(value) || typeof value === 'boolean') return Number(value);
  throw wrongType(value, 'a whole number');
}

export function expectDict(value: Value): Dict {
  if (value instanceof Map) return value;
  throw wrongType(value, 'a dict');
}

export function badValue(message: string, help?: string): SaltError {
  return new SaltError('value-error', message, { help });
}
