import {
  type Dict,
  dictDelete,
  dictGet,
  equals,
  isOrdered,
  markOrdered,
  repr,
  truthy,
  tuple,
  type Value,
} from '@salt-ts/core/internal';
import { sortedBy } from '../compare.js';
import { iterate } from '../iterate.js';
import { checkItemCount } from '../limits.js';
import { PySet } from '../objects/py-set.js';
import { DictView } from '../objects/sequences.js';
import { methodOf, type Native, tableOf } from '../signature.js';
import { fillDict, hashable, setItem, toInteger, valueError } from './arguments.js';

const dictMethod = methodOf<Dict>();
const listMethod = methodOf<Value[]>();
const setMethod = methodOf<PySet>();

/** Methods that change their owner give None. */
function none(_ignored: unknown): null {
  return null;
}

function absent(item: Value, container: string): never {
  throw valueError(`${repr(item)} is not in this ${container}`);
}

function empty(container: string): never {
  throw valueError(`this ${container} has nothing to pop`);
}

export const DICT_METHODS = tableOf<Native<Dict>>({
  get: dictMethod(['key', 'default?'], ([key, fallback = null], dict) => {
    const value = dictGet(dict, hashable(key));
    return value === undefined ? fallback : value;
  }),
  keys: dictMethod([], (_, dict) => new DictView(dict, 'keys')),
  values: dictMethod([], (_, dict) => new DictView(dict, 'values')),
  items: dictMethod([], (_, dict) => new DictView(dict, 'items')),
  update: dictMethod(['*source', '**keywords'], ([source, keywords], dict) => none(fillDict(dict, source, keywords))),
  copy: dictMethod([], (_, dict) => (isOrdered(dict) ? markOrdered(new Map(dict)) : new Map(dict))),
  clear: dictMethod([], (_, dict) => none(dict.clear())),
  setdefault: dictMethod(['key', 'default?'], ([key, fallback = null], dict) => {
    if (dictGet(dict, key) === undefined) setItem(dict, key, fallback);
    return dictGet(dict, key) ?? null;
  }),
  pop: dictMethod(['key', 'default?'], ([key, fallback], dict) => {
    const value = dictGet(dict, hashable(key));
    if (value === undefined) return fallback === undefined ? absent(key, 'dict') : fallback;
    dictDelete(dict, key);
    return value;
  }),
  popitem: dictMethod(['last?'], ([last = true], dict) => {
    const pair = [...dict].at(truthy(last) ? -1 : 0) ?? empty('dict');
    dict.delete(pair[0]);
    return tuple(pair);
  }),
  move_to_end: dictMethod(['key', 'last?'], ([key, last = true], dict) => {
    const value = dictGet(dict, key);
    if (value === undefined) absent(key, 'dict');
    dictDelete(dict, key);
    const followers = truthy(last) ? [] : [...dict];
    if (followers.length > 0) dict.clear();
    for (const [name, item] of [[key, value], ...followers] as const) dict.set(name, item);
    return null;
  }),
  fromkeys: dictMethod(['keys', 'value?'], ([keys, value = null]) => {
    const dict: Dict = new Map();
    for (const key of iterate(keys)) setItem(dict, key, value);
    return dict;
  }),
});

export const TUPLE_METHODS = tableOf<Native<Value[]>>({
  count: listMethod(['value'], ([value], list) => list.filter((item) => equals(item, value)).length),
  index: listMethod(['value', 'start?', 'stop?'], ([value, start = 0, stop], list) => {
    const first = list.length - list.slice(toInteger(start)).length;
    const at = list.slice(first, toInteger(stop ?? list.length)).findIndex((item) => equals(item, value));
    return at === -1 ? absent(value, 'list') : first + at;
  }),
});

export const LIST_METHODS = tableOf<Native<Value[]>>({
  ...Object.fromEntries(TUPLE_METHODS),
  append: listMethod(['value'], ([value], list) => none(checkItemCount(list.push(value)))),
  extend: listMethod(['items'], ([items], list) => {
    const added = [...iterate(items)];
    checkItemCount(list.length + added.length);
    for (const item of added) list.push(item);
    return null;
  }),
  insert: listMethod(['index', 'value'], ([index, value], list) => none(list.splice(toInteger(index), 0, value))),
  remove: listMethod(['value'], ([value], list) => {
    const at = list.findIndex((item) => equals(item, value));
    return at === -1 ? absent(value, 'list') : none(list.splice(at, 1));
  }),
  pop: listMethod(['index?'], ([index = -1], list) => {
    if (list.length === 0) empty('list');
    if (list.at(toInteger(index)) === undefined) throw valueError(`this list has no item ${repr(index)}`);
    return list.splice(toInteger(index), 1)[0] ?? null;
  }),
  sort: listMethod(['reverse?'], ([reverse], list) =>
    none(sortedBy(list, list, truthy(reverse)).forEach((item, index) => (list[index] = item))),
  ),
  reverse: listMethod([], (_, list) => none(list.reverse())),
  copy: listMethod([], (_, list) => [...list]),
  clear: listMethod([], (_, list) => none(list.splice(0))),
});

function setOf(value: Value): PySet {
  return new PySet(iterate(value).map(hashable));
}

function union(a: PySet, b: PySet): PySet {
  return new PySet([...a.items(), ...b.items()]);
}

/** An operation on sets, as a method that gives a new set and as one that changes its owner. */
function setOperation(
  pure: string,
  inPlace: string,
  combine: (a: PySet, b: PySet) => PySet,
): Record<string, Native<PySet>> {
  const apply = (others: Value[], set: PySet): PySet => others.map(setOf).reduce(combine, setOf(set));
  return {
    [pure]: setMethod(['*others'], ([others], set) => apply(others, set)),
    [inPlace]: setMethod(['*others'], ([others], set) => {
      const result = apply(others, set);
      for (const item of set.without(result).items()) set.delete(item);
      for (const item of result.items()) set.add(item);
      return null;
    }),
  };
}

export const SET_METHODS = tableOf<Native<PySet>>({
  add: setMethod(['value'], ([value], set) => none(set.add(hashable(value)))),
  discard: setMethod(['value'], ([value], set) => none(set.delete(value))),
  remove: setMethod(['value'], ([value], set) => (set.delete(value) ? null : absent(value, 'set'))),
  pop: setMethod([], (_, set) => {
    const [first = empty('set')] = set.items();
    set.delete(first);
    return first;
  }),
  clear: setMethod([], (_, set) => none(set.items().map((item) => set.delete(item)))),
  copy: setMethod([], (_, set) => setOf(set)),
  issubset: setMethod(['other'], ([other], set) => set.isWithin(setOf(other))),
  issuperset: setMethod(['other'], ([other], set) => setOf(other).isWithin(set)),
  isdisjoint: setMethod(['other'], ([other], set) => !iterate(other).some((item) => set.contains(item))),
  ...setOperation('union', 'update', union),
  ...setOperation('difference', 'difference_update', (a, b) => a.without(b)),
  ...setOperation('intersection', 'intersection_update', (a, b) => a.without(a.without(b))),
  ...setOperation('symmetric_difference', 'symmetric_difference_update', (a, b) => union(a.without(b), b.without(a))),
});
