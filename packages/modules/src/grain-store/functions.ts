import { type Context, grainsStoreSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Data, deepCopy, type Dict, equals, isDict, str, traverse, type Value } from '@salt-ts/core/internal';
import { inTurn, storeGrains } from './grains-file.js';

interface Assignment {
  readonly key: string;
  readonly val: Value;
  readonly force: boolean;
  readonly destructive: boolean;
  readonly delimiter: string;
}

const isContainer = (value: Value | undefined): boolean => Array.isArray(value) || isDict(value);

/** The top-level grain that results from putting `val` at a nested key, or why that cannot be done. */
function withNested(grains: Dict, { key, val, force, destructive, delimiter }: Assignment): Dict | string {
  const path = key.split(delimiter);
  let value = val;
  while (path.length > 1) {
    const last = path.pop() ?? '';
    const parent = deepCopy(traverse(grains, path) ?? new Map());
    const entry: Dict = new Map([[last, value]]);
    if (isDict(parent)) {
      if (value === null && destructive) parent.delete(last);
      else parent.set(last, value);
    } else if (Array.isArray(parent)) {
      const index = parent.findIndex((item) => item === last || (isDict(item) && item.has(last)));
      parent[index === -1 ? parent.length : index] = entry;
    } else if (parent !== last && !force) {
      return `"${path.join(delimiter)}" holds ${str(parent)}, so it has no key "${last}". Give force=True to replace it.`;
    }
    value = isContainer(parent) ? parent : entry;
  }
  return new Map([[path[0] ?? '', value]]);
}

async function assign(context: Context, assignment: Assignment): Promise<Data> {
  const { key, val, force, destructive, delimiter } = assignment;
  const grains = await context.grains();
  const old = traverse(grains, key, delimiter);
  const declined = (comment: string): Data => ({ comment, changes: {}, result: false });
  if (old !== undefined && equals(old, val) && (val !== null || !destructive)) {
    return { comment: 'The grain has that value already', changes: {}, result: true };
  }
  if (!force && old !== undefined && old !== null && (isContainer(old) || isContainer(val))) {
    return declined(`"${key}" is set, and the old or the new value is a list or dict. Give force=True to replace it.`);
  }
  const update = withNested(grains, assignment);
  if (typeof update === 'string') return declined(update);
  return { comment: '', changes: await storeGrains(context, update, destructive), result: true };
}

async function storeList(context: Context, key: string, delimiter: string, val: Value[]): Promise<Data> {
  const update = withNested(await context.grains(), { key, val, delimiter, force: false, destructive: false });
  return typeof update === 'string' ? update : storeGrains(context, update, false);
}

export default implementFunctions(grainsStoreSpecs, {
  setval: (context, { key, val, destructive, refresh_pillar }) =>
    inTurn(() => storeGrains(context, new Map([[key, val]]), destructive, refresh_pillar)),
  setvals: (context, { grains, destructive, refresh_pillar }) =>
    inTurn(() => storeGrains(context, grains, destructive, refresh_pillar)),
  set: (context, args) => inTurn(() => assign(context, args)),
  delval: (context, args) => inTurn(() => assign(context, { ...args, val: null, delimiter: ':' })),
  delkey: (context, args) => inTurn(() => assign(context, { ...args, val: null, delimiter: ':', destructive: true })),
  append: (context, { key, val, convert, delimiter }) =>
    inTurn(async () => {
      const found = traverse(await context.grains(), key, delimiter);
      const list = found === undefined ? [] : !convert || Array.isArray(found) ? found : found === null ? [] : [found];
      if (!Array.isArray(list)) return `The grain ${key} is not a list`;
      if (list.some((item) => equals(item, val))) return `${str(val)} is in the grain ${key} already`;
      return storeList(context, key, delimiter, list.concat(val));
    }),
  remove: (context, { key, val, delimiter }) =>
    inTurn(async () => {
      const list = traverse(await context.grains(), key, delimiter) ?? [];
      if (!Array.isArray(list)) return `The grain ${key} is not a list`;
      const index = list.findIndex((item) => equals(item, val));
      if (index === -1) return `${str(val)} is not in the grain ${key}`;
      return storeList(context, key, delimiter, list.toSpliced(index, 1));
    }),
});
