import { type Dict, dictSet, isInt, numeric, SaltError, Tuple, typeName, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { PySet } from '../objects/py-set.js';
import { Undefined } from '../objects/undefined.js';

export function typeError(message: string, help?: string): SaltError {
  return new SaltError('type-error', message, { help });
}

export function valueError(message: string, help?: string): SaltError {
  return new SaltError('value-error', message, { help });
}

/** An undefined value is refused for being undefined, which says more than its type would. */
export function refuse(value: Value, role: string, wanted: string): never {
  if (value instanceof Undefined) value.fail();
  throw typeError(`${role} must be ${wanted}, not ${typeName(value)}`);
}

export function toText(value: Value, role = 'the argument'): string {
  return typeof value === 'string' ? value : refuse(value, role, 'a string');
}

export function toOptionalText(value: Value | undefined, role?: string): string | undefined {
  return value === undefined || value === null ? undefined : toText(value, role);
}

export function isIntegral(value: Value): boolean {
  return isInt(value) || typeof value === 'boolean';
}

/** An index, a width or a count. */
export function toInteger(value: Value, role = 'the argument'): number {
  return isIntegral(value) ? Number(value) : refuse(value, role, 'an integer');
}

export function toNumber(value: Value, role = 'the argument'): number {
  return Number(numeric(value) ?? refuse(value, role, 'a number'));
}

export function toDict(value: Value, role = 'the argument'): Dict {
  return value instanceof Map ? value : refuse(value, role, 'a dict');
}

/** Checks that a value can be a dict key or a member of a set. */
export function hashable(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof Undefined && value.strict) value.fail();
  if (value instanceof Tuple) value.forEach(hashable);
  else if (Array.isArray(value) || value instanceof Map || value instanceof PySet) {
    throw typeError(`a ${typeName(value)} cannot be a dict key or a member of a set`);
  }
  return value;
}

export function setItem(dict: Dict, key: Value, value: Value): void {
  dictSet(dict, hashable(key), value);
}

/** What `dict(source, **keywords)` and `update` do: `source` is a dict or a sequence of pairs. */
export function fillDict(dict: Dict, [source, ...extra]: Value[], keywords: Dict): Dict {
  if (extra.length > 0) throw typeError('a dict is filled from one positional argument, and keywords');
  if (source instanceof Map) for (const [key, value] of source) dictSet(dict, key, value);
  else if (source !== undefined) {
    for (const pair of iterate(source)) {
      const [key, value, ...rest] = iterate(pair);
      if (key === undefined || value === undefined || rest.length > 0) throw valueError('a dict is made from pairs');
      setItem(dict, key, value);
    }
  }
  for (const [key, value] of keywords) dict.set(key, value);
  return dict;
}
