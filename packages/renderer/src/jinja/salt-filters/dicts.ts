import {
  dict,
  type Dict,
  dictGet,
  dictSet,
  equals,
  markOrdered,
  str,
  truthy,
  Tuple,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { fillDict, refuse, toDict, toText, valueError } from '../python/arguments.js';
import { type Filter, filter, type FilterTable } from '../signature.js';

/** Gives the new value for a key, from the one that it has, which is None when it is missing. */
type Change = (current: Value, given: Value, newDict: () => Dict) => Value;

/** A filter that changes a dict in place at a path such as `a:b:c`, making the dicts on the way. */
function changeAtPath(change: Change): Filter {
  return filter(
    ['in_dict', 'keys', 'value', 'delimiter?', 'ordered_dict?'],
    ([root, path, given, delimiter = ':', ordered]) => {
      const newDict = (): Dict => (truthy(ordered) ? markOrdered(new Map()) : new Map());
      const keys = toText(path).split(toText(delimiter));
      const last = keys.pop() ?? '';
      let parent = toDict(root);
      for (const key of keys) {
        const child = parent.get(key);
        const next = child instanceof Map ? child : newDict();
        parent.set(key, next);
        parent = next;
      }
      parent.set(last, change(parent.get(last) ?? null, given, newDict));
      return root;
    },
  );
}

function extended(current: Value, items: readonly Value[]): Value {
  const list = current ?? [];
  if (!Array.isArray(list) || list instanceof Tuple)
    throw valueError(`the key holds a value of type ${typeName(list)}, not a list`);
  for (const item of items.slice()) list.push(item);
  return list;
}

function updated(current: Value, given: Value, newDict: () => Dict): Value {
  const target = current ?? newDict();
  if (!(target instanceof Map)) throw valueError(`the key holds a value of type ${typeName(target)}, not a dict`);
  return fillDict(target, [given], dict());
}

function differences(before: Dict, after: Dict): Dict {
  const result: Dict = new Map();
  for (const key of new Set([...before.keys(), ...after.keys()])) {
    const [old, now] = [dictGet(before, key), dictGet(after, key)];
    if (old === undefined) result.set(key, dict({ old: '', new: now }));
    else if (now === undefined) result.set(key, dict({ new: '', old }));
    else if (!equals(old, now)) result.set(key, dict({ old, new: now }));
  }
  return result;
}

function fromEntries(entries: Value): Dict {
  const result: Dict = new Map();
  for (const entry of iterate(entries)) {
    const fields = new Map(Array.from(toDict(entry), ([name, value]) => [str(name).toLowerCase(), value]));
    const key = [fields.get('key'), fields.get('name')].find(truthy);
    if (key !== undefined) dictSet(result, key, fields.get('value') ?? null);
  }
  return result;
}

export default {
  set_dict_key_value: changeAtPath((_current, given) => given),
  update_dict_key_value: changeAtPath(updated),
  append_dict_key_value: changeAtPath((current, given) => extended(current, [given])),
  extend_dict_key_value: changeAtPath((current, given) => extended(current, iterate(given))),
  compare_dicts: filter(['old?', 'new?'], ([before, after]) =>
    differences(toDict(before ?? dict()), toDict(after ?? dict())),
  ),
  to_entries: filter(['data'], ([data]) => {
    if (!(data instanceof Map) && !Array.isArray(data)) refuse(data, 'the value', 'a dict or a list');
    return [...data.entries()].map(([key, value]) => dict({ key, value }));
  }),
  from_entries: filter(['entries'], ([entries]) => fromEntries(entries)),
} satisfies FilterTable;
