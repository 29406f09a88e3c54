import {
  deepCopy,
  type Dict,
  dictGet,
  equals,
  isDict,
  joinPath,
  SaltError,
  str,
  traverse,
  truthy,
  typeName,
  updateDict,
  mergeValues,
  type Value,
} from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { callFunction, implementFunctions } from '../functions.js';
import type { Args } from '../params.js';
import specs, { NOT_GIVEN } from '../specs/data/pillar.js';
import { expectDict, filterBy, valuesAt } from './lookup.js';

type Environments = Pick<Args<typeof specs.get.params>, 'pillarenv' | 'saltenv'>;

export default implementFunctions(specs, {
  get,
  fetch: get,
  items,
  data: items,
  obfuscate: async (context, args) => typesOf(await items(context, args)),
  ls: async (context, args) => [...(await items(context, args)).keys()],
  item: async (context, args) => valuesAt(await pillarOf(context, args), args.args, args.default ?? '', args.delimiter),
  async raw({ pillar }, { key = null }) {
    if (!truthy(key)) return new Map(await pillar());
    const found = dictGet(await pillar(), key);
    return found === undefined ? new Map() : found;
  },
  async keys({ pillar }, { key, delimiter }) {
    const found = traverse(await pillar(), key, delimiter);
    if (found === undefined) throw missing(key);
    return [...expectDict(found, `the pillar value "${key}"`).keys()];
  },
  filter_by: async ({ pillar }, args) => filterBy(args.lookup_dict, traverse(await pillar(), args.pillar), args),
  async file_exists(context, { path, saltenv }) {
    const roots = expectDict(context.opts.get('pillar_roots') ?? null, 'the "pillar_roots" option');
    for (const root of saltenv ? [roots.get(saltenv) ?? []].flat() : [...roots.values()].flat()) {
      if (await callFunction(context, 'file.file_exists', [joinPath([str(root), path])])) return true;
    }
    return false;
  },
});

async function get(context: Context, args: Args<typeof specs.get.params>): Promise<Value> {
  const { opts, log } = context;
  const found = traverse(await pillarOf(context, args), args.key, args.delimiter);
  const isGiven = args.default !== NOT_GIVEN;
  const fallback = isGiven ? args.default : '';
  if (found === undefined) {
    if (!isGiven && truthy(opts.get('pillar_raise_on_missing'))) throw missing(args.key);
    return args.merge ? deepCopy(fallback) : fallback;
  }
  if (!args.merge) return found;
  if (isDict(fallback) && isDict(found)) {
    const mergeLists = args.merge_nested_lists ?? truthy(opts.get('pillar_merge_lists'));
    return updateDict(deepCopy(fallback), found, { mergeLists });
  }
  if (Array.isArray(fallback) && Array.isArray(found)) {
    return [...deepCopy(fallback), ...found.filter((item) => !fallback.some((known) => equals(known, item)))];
  }
  log.error(
    `pillar.get cannot merge "${args.key}", a ${typeName(found)}, over a default that is a ${typeName(fallback)}`,
  );
  return found;
}

async function items(context: Context, args: Args<typeof specs.items.params>): Promise<Dict> {
  return args.args.length > 0
    ? valuesAt(await pillarOf(context, args), args.args, '')
    : compile(context, args, args.pillar);
}

/** The pillar that the minion holds, unless an environment is named. */
function pillarOf(context: Context, names: Environments): Promise<Dict> {
  return (names.pillarenv ?? names.saltenv) === undefined ? context.pillar() : compile(context, names);
}

async function compile(
  { minion, opts, pillar }: Context,
  { pillarenv, saltenv }: Environments,
  override?: Dict,
): Promise<Dict> {
  if (!minion) return mergeValues(await pillar(), override ?? new Map());
  const followsSaltenv = truthy(opts.get('pillarenv_from_saltenv'));
  return minion.compilePillar({ pillarenv: pillarenv ?? (followsSaltenv ? saltenv : undefined), override });
}

function missing(key: string): SaltError {
  return new SaltError('missing-pillar', `the pillar has no "${key}"`);
}

function typesOf(value: Value): Value {
  if (isDict(value)) return new Map(Array.from(value, ([key, item]) => [key, typesOf(item)]));
  return Array.isArray(value) ? value.map(typesOf) : `<${typeName(value)}>`;
}
