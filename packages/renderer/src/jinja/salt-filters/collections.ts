import { dict, equals, float, isInt, traverse, truthy, Tuple, typeName, type Value } from '@salt-ts/core/internal';
import { compareText } from '../../yaml/key-order.js';
import { DATA_LIMITS, tooDeep } from '../../yaml/limits.js';
import { compare } from '../compare.js';
import { itemsOf, iterate } from '../iterate.js';
import { BoundMethod } from '../objects/helpers.js';
import { PySet } from '../objects/py-set.js';
import { attributeOf } from '../python/access.js';
import { refuse, toInteger, toNumber, toText, valueError } from '../python/arguments.js';
import { type Filter, filter, type FilterTable } from '../signature.js';

/** Salt's set filters give a list for lists, and a set for whatever Python could hash, such as text or a tuple. */
function isHashable(value: Value): boolean {
  return !['list', 'dict', 'set', 'dict_keys', 'dict_items'].includes(typeName(value));
}

/** A set that takes lists and dicts too. Text, the usual member, is found at once. */
class Members {
  private readonly texts = new Set<string>();
  private readonly others: Value[] = [];

  constructor(items: readonly Value[] = []) {
    for (const item of items) this.add(item);
  }

  has(item: Value): boolean {
    return typeof item === 'string' ? this.texts.has(item) : this.others.some((other) => equals(other, item));
  }

  /** Tells whether the item is new. */
  add(item: Value): boolean {
    if (this.has(item)) return false;
    if (typeof item === 'string') this.texts.add(item);
    else this.others.push(item);
    return true;
  }
}

function distinct(items: readonly Value[], asSet: boolean): Value {
  const seen = new Members();
  return asSet ? new PySet(items) : items.filter((item) => seen.add(item));
}

function without(items: readonly Value[], unwanted: readonly Value[]): Value[] {
  const members = new Members(unwanted);
  return items.filter((item) => !members.has(item));
}

function setOperation(combine: (left: readonly Value[], right: readonly Value[]) => Value[]): Filter {
  return filter(['lst1', 'lst2'], ([left, right]) => {
    const asSet = isHashable(left) && isHashable(right);
    // Beside a list, text stands for every piece of it, as it does after `in`.
    const others =
      typeof right === 'string' && !asSet
        ? iterate(left).filter((item) => right.includes(toText(item)))
        : iterate(right);
    return distinct(combine(iterate(left), others), asSet);
  });
}

function flatten(items: Value, levels: number, keepsNulls: boolean, depth = 0): Value[] {
  if (depth > DATA_LIMITS.depth) throw tooDeep();
  return iterate(items).flatMap((item) => {
    if (!keepsNulls && (item === null || item === 'None' || item === 'null')) return [];
    return depth < levels && isIterable(item) ? flatten(item, levels, keepsNulls, depth + 1) : [item];
  });
}

function isIterable(value: Value): boolean {
  return typeof value !== 'string' && itemsOf(value) !== undefined;
}

/** Unlike Jinja's `min` and `max`, Salt's take no options and tell upper case from lower. */
function extreme(direction: 1 | -1): Filter {
  return filter(['obj'], ([values]) => {
    const items = iterate(values);
    if (items.length === 0) throw valueError('an empty list has no least or greatest item');
    return items.reduce((best, item) => (direction * compare(item, best) > 0 ? item : best));
  });
}

function toBool(value: Value): boolean {
  if (typeof value === 'string') return ['yes', '1', 'true'].includes(value.toLowerCase());
  if (typeof value === 'boolean' || isInt(value)) return Number(value) > 0;
  return !isHashable(value) && truthy(value);
}

export default {
  to_bool: filter(['val'], ([value]) => toBool(value)),
  skip: filter(['data'], () => ''),
  is_list: filter(['value'], ([value]) => Array.isArray(value) && !(value instanceof Tuple)),
  is_iter: filter(
    ['thing', 'ignore?'],
    ([value, ignore = true]) => isIterable(value) || (!truthy(ignore) && typeof value === 'string'),
  ),
  sequence: filter(['data'], ([value]) =>
    Array.isArray(value) || value instanceof Map || value instanceof PySet ? value : [value],
  ),
  traverse: filter(['data', 'key', 'default?', 'delimiter?'], ([data, key, fallback = null, delimiter = ':']) => {
    // Asking an undefined value for its truth makes it throw its own error.
    truthy(data);
    const found = traverse(
      data,
      typeof key === 'string' ? key : typeof key === 'number' ? [key] : iterate(key),
      toText(delimiter),
    );
    return found === undefined ? fallback : found;
  }),
  unique: filter(['values'], ([values]) => distinct(iterate(values), isHashable(values))),
  union: filter(['lst1', 'lst2'], ([left, right]) =>
    distinct([...iterate(left), ...iterate(right)], isHashable(left) && isHashable(right)),
  ),
  intersect: setOperation((left, right) => without(left, without(left, right))),
  difference: setOperation(without),
  symmetric_difference: setOperation((left, right) => [...without(left, right), ...without(right, left)]),
  compare_lists: filter(['old', 'new'], ([before, after]) => {
    const [added, removed] = [without(iterate(after), iterate(before)), without(iterate(before), iterate(after))];
    return dict({ new: added.length > 0 ? added : undefined, old: removed.length > 0 ? removed : undefined });
  }),
  min: extreme(-1),
  max: extreme(1),
  method_call: filter(['obj', 'f_name', '*args', '**keywords'], async ([target, name, args, keywords]) => {
    const method = await attributeOf(target, toText(name));
    if (method === undefined) return null;
    return method instanceof BoundMethod ? method.call(args, keywords) : refuse(method, 'the attribute', 'a method');
  }),
  avg: filter(['lst'], ([values]) => {
    if (typeof values === 'string' && values.trim() !== '' && !Number.isNaN(Number(values)))
      return float(Number(values));
    const numbers = (isIterable(values) ? iterate(values) : [values]).map((value) => toNumber(value));
    if (numbers.length === 0) throw valueError('an empty list has no average');
    return float(numbers.reduce((sum, number) => sum + number) / numbers.length);
  }),
  flatten: filter(['data', 'levels?', 'preserve_nulls?'], ([data, levels = null, keepsNulls]) =>
    flatten(data, levels === null ? Infinity : Math.floor(toNumber(levels)), truthy(keepsNulls)),
  ),
  exactly_n_true: filter(
    ['iterable', 'amount?'],
    ([items, amount = 1]) => iterate(items).filter(truthy).length === toInteger(amount),
  ),
  exactly_one_true: filter(['iterable'], ([items]) => iterate(items).filter(truthy).length === 1),
  substring_in_list: filter(['string_to_search_for', 'list_to_search'], ([wanted, items]) =>
    iterate(items).some((item) =>
      typeof item === 'string' ? item.includes(toText(wanted)) : new Members(iterate(item)).has(wanted),
    ),
  ),
  sorted_ignorecase: filter(['to_sort'], ([items]) =>
    iterate(items)
      .map((item) => toText(item))
      .sort((a, b) => compareText(a.toLowerCase(), b.toLowerCase())),
  ),
} satisfies FilterTable;
