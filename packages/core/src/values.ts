/**
 * A Python value.
 *
 * An int is a safe-integer `number`, or a `bigint` beyond that range. A float is any other `number`,
 * or a `Float` when its value is whole. Bytes are a `Uint8Array`, and a list or tuple is an array.
 */
export type Value = null | boolean | number | bigint | string | Float | Uint8Array | Value[] | Dict | PyObject;

/** A dict. Use `dictGet` and its siblings wherever a key may be something other than a string. */
export type Dict = Map<Value, Value>;

/** A float that a bare `number` would pass off as an int, such as `2.0`. */
export class Float {
  constructor(readonly value: number) {}
}

/** An array, so that code which takes a list takes a tuple too. */
export class Tuple extends Array<Value> {
  // `map` and `filter` give lists.
  static override get [Symbol.species](): ArrayConstructor {
    return Array;
  }
}

/** Any other kind of value: a set, a macro, a date. Outside templates it is shown by `str()`. */
export abstract class PyObject {
  abstract readonly typeName: string;

  abstract repr(): string;

  str(): string {
    return this.repr();
  }

  truthy(): boolean {
    return true;
  }

  equals(other: Value): boolean {
    return this === other;
  }
}

export function float(value: number): number | Float {
  return Number.isSafeInteger(value) ? new Float(value) : value;
}

export function int(value: bigint): number | bigint {
  const small = Number(value);
  return Number.isSafeInteger(small) ? small : value;
}

export function tuple(given: Iterable<Value>): Tuple {
  const items: readonly Value[] = Array.isArray(given) ? given : [...given];
  // `push` is several times slower on a subclass.
  const result = new Tuple(items.length);
  for (let index = 0; index < items.length; index++) result[index] = items[index] as Value;
  return result;
}

/** A dict's `items()`. `Array.from` would take several times as long. */
export function pairsOf(dict: Dict): Value[] {
  const pairs: Value[] = [];
  dict.forEach((value, key) => pairs.push(tuple([key, value])));
  return pairs;
}

export function isDict(value: unknown): value is Dict {
  return value instanceof Map;
}

export function isInt(value: unknown): boolean {
  return Number.isSafeInteger(value) || typeof value === 'bigint';
}

export function isFloat(value: unknown): boolean {
  return typeof value === 'number' ? !Number.isSafeInteger(value) : value instanceof Float;
}

/** The magnitude of a bool, int or float, and undefined for anything else. */
export function numeric(value: Value | undefined): number | bigint | undefined {
  if (typeof value === 'number' || typeof value === 'bigint') return value;
  if (typeof value === 'boolean') return value ? 1 : 0;
  return value instanceof Float ? value.value : undefined;
}

/** The name of the value's Python type. */
export function typeName(value: Value): string {
  if (value === null) return 'NoneType';
  if (typeof value === 'string') return 'str';
  if (typeof value === 'boolean') return 'bool';
  if (Array.isArray(value)) return value instanceof Tuple ? 'tuple' : 'list';
  if (value instanceof Map) return 'dict';
  if (value instanceof Uint8Array) return 'bytes';
  if (value instanceof PyObject) return value.typeName;
  return isInt(value) ? 'int' : 'float';
}

/** Python's `bool()`. A missing value is false. */
export function truthy(value: Value | undefined): boolean {
  if (typeof value !== 'object' || value === null) return Boolean(value) || Number.isNaN(value);
  if (value instanceof Map) return value.size > 0;
  if (value instanceof Float) return value.value !== 0;
  return value instanceof PyObject ? value.truthy() : value.length > 0;
}

/** Returns its argument, so that a subclass puts its private field on that. */
class OnDict {
  constructor(dict: Dict) {
    return dict;
  }
}

/** As unseen as an entry in a WeakSet, which took 7% of a large compile. */
class OrderMark extends OnDict {
  readonly #ordered = true;

  static isOn(dict: Dict): boolean {
    return #ordered in dict && dict.#ordered;
  }
}

/** Marks a dict as Python's OrderedDict: outputters and `|yaml` keep its order, where they sort other dicts. */
export function markOrdered(dict: Dict): Dict {
  return isOrdered(dict) ? dict : (new OrderMark(dict) as unknown as Dict);
}

export function isOrdered(dict: Dict): boolean {
  return OrderMark.isOn(dict);
}

/** Copies every list and dict. Other values are shared. */
export function deepCopy<T extends Value>(value: T): T;
export function deepCopy(value: Value): Value {
  if (Array.isArray(value)) return value instanceof Tuple ? tuple(value.map(deepCopy)) : value.map(deepCopy);
  if (!(value instanceof Map)) return value;
  const copy: Dict = new Map();
  value.forEach((item, key) => copy.set(key, deepCopy(item)));
  return isOrdered(value) ? markOrdered(copy) : copy;
}
