import {
  dictGet,
  didYouMean,
  type MaybePromise,
  numeric,
  repr,
  Tuple,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { after } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { BoundMethod } from '../objects/helpers.js';
import { PySet } from '../objects/py-set.js';
import { Range } from '../objects/sequences.js';
import { TemplateObject } from '../objects/template-object.js';
import { type Complaint, Undefined } from '../objects/undefined.js';
import type { Native } from '../signature.js';
import { isIntegral, refuse } from './arguments.js';
import { DICT_METHODS, LIST_METHODS, SET_METHODS, TUPLE_METHODS } from './collection-methods.js';
import { BYTES_METHODS, FLOAT_METHODS, INT_METHODS } from './scalar-methods.js';
import { STRING_METHODS } from './string-methods.js';
import { characters } from './text.js';

// This is the sandbox: what a template reaches comes from the tables below, and never from a JavaScript property.

/** A tuple whose items also have names, as `groupby` gives. */
export class NamedTuple extends Tuple {
  names: readonly string[] = [];
}

/** `target.name`: an attribute, or else an item. */
export function getAttribute(target: Value, name: string, rendering: Rendering): MaybePromise<Value> {
  const found = attributeOf(target, name);
  if (found !== undefined) return after(found, (value) => orMissing(value, target, name, rendering));
  return after(itemOf(target, name), (value) => orMissing(value, target, name, rendering));
}

/** `target[key]`: an item, or else an attribute. */
export function getItem(target: Value, key: Value, rendering: Rendering): MaybePromise<Value> {
  if (isIntegral(key)) rendering.claims?.noteCharacters(target);
  let found = itemOf(target, key);
  if (found === undefined && typeof key === 'string') found = attributeOf(target, key);
  return after(found, (value) => orMissing(value, target, key, rendering));
}

function orMissing(value: Value | undefined, target: Value, key: Value, rendering: Rendering): Value {
  return value === undefined ? rendering.missing(() => complaint(target, key)) : value;
}

function methodsOf(target: Value): ReadonlyMap<string, Native<never>> | undefined {
  if (target instanceof Map) return DICT_METHODS;
  if (typeof target === 'string') return STRING_METHODS;
  if (Array.isArray(target)) return target instanceof Tuple ? TUPLE_METHODS : LIST_METHODS;
  if (target instanceof PySet) return SET_METHODS;
  if (target instanceof Uint8Array) return BYTES_METHODS;
  if (numeric(target) === undefined) return undefined;
  return isIntegral(target) ? INT_METHODS : FLOAT_METHODS;
}

export function attributeOf(target: Value, name: string): MaybePromise<Value | undefined> {
  const method = methodsOf(target)?.get(name);
  if (method) return new BoundMethod(name, method, target as never);
  if (target instanceof Range && TUPLE_METHODS.has(name)) return attributeOf(target.items(), name);
  if (target instanceof NamedTuple) return target[target.names.indexOf(name)];
  return target instanceof TemplateObject ? target.attribute?.(name) : undefined;
}

export function itemOf(target: Value, key: Value): MaybePromise<Value | undefined> {
  if (target instanceof Map) return key instanceof Undefined && key.strict ? key.fail() : dictGet(target, key);
  if (target instanceof TemplateObject) return target.item?.(key);
  if (!isIntegral(key)) return undefined;
  if (typeof target === 'string') return characters(target).at(Number(key));
  return Array.isArray(target) || target instanceof Uint8Array ? target.at(Number(key)) : undefined;
}

/** Python's `len()`. */
export function lengthOf(value: Value): number {
  if (typeof value === 'string') return characters(value).length;
  if (Array.isArray(value) || value instanceof Uint8Array) return value.length;
  if (value instanceof Map) return value.size;
  return (
    (value instanceof TemplateObject ? value.size?.() : undefined) ??
    refuse(value, 'what is measured', 'a list, dict or string')
  );
}

function complaint(target: Value, key: Value): Complaint {
  if (key instanceof Undefined) key.fail();
  const what = target === null ? 'None' : `this ${typeName(target)}`;
  if (typeof key !== 'string')
    return { message: `${what} has no ${target instanceof Map ? 'key' : 'item'} ${repr(key)}` };
  const keys = target instanceof Map ? [...target.keys()].filter((name) => typeof name === 'string') : [];
  const attributes = target instanceof TemplateObject ? (target.attributeNames?.() ?? []) : [];
  return {
    message: `${what} has no ${target instanceof Map ? 'key' : 'attribute'} "${key}"`,
    help:
      target instanceof Map && /^iter(?:items|keys|values)$/.test(key)
        ? `that is Python 2; write ${key.slice(4)}()`
        : didYouMean(key, [...keys, ...attributes, ...(methodsOf(target)?.keys() ?? [])]),
  };
}
