import {
  dict,
  type Dict,
  isDict,
  matchGlob,
  mergeValues,
  str,
  traverse,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { callFunction, implementFunctions } from '../functions.js';
import type { Args } from '../params.js';
import specs from '../specs/data/config.js';

type Layer = 'opts' | 'grains' | 'pillar' | 'master' | 'defaults';
type Omissions = Partial<Record<`omit_${Layer}`, boolean>>;

/** The one that counts comes first. */
const LAYERS: readonly Layer[] = ['opts', 'grains', 'pillar', 'master', 'defaults'];

const MODULE_DEFAULTS = {
  'aliases.file': '/etc/aliases',
  'ca.cert_base_path': '/etc/pki',
  'hosts.file': '/etc/hosts',
  'redis.db': '0',
  'redis.host': 'salt',
  'redis.port': 6379,
  'test.foo': 'unconfigured',
};

export default implementFunctions(specs, {
  async get(context, args) {
    const found = await (args.merge === undefined ? findFirst(context, args) : findMerged(context, args));
    if (found === undefined) return args.default;
    const isReference = typeof found === 'string' && found.startsWith('sdb://');
    return isReference && (await context.functions.find('sdb.get')) ? callFunction(context, 'sdb.get', [found]) : found;
  },
  async option(context, args) {
    const layers = args.omit_all ? (['defaults'] as const) : remaining(LAYERS, args);
    if (args.wildcard) {
      const found = await entriesWhere(context, layers, (key) => matchGlob(args.value, key));
      return found.size > 0 ? found : (args.default ?? found);
    }
    for (const layer of layers) {
      const found = (await read(context, layer)).get(args.value);
      if (found !== undefined) return found;
    }
    return args.default ?? '';
  },
  async merge(context, args) {
    let joined: Value = null;
    for (const layer of remaining(['opts', 'master', 'pillar'], args)) {
      const found = (await read(context, layer)).get(args.value) ?? null;
      if (isDict(joined) && isDict(found)) joined = new Map([...found, ...joined]);
      else if (Array.isArray(joined) && Array.isArray(found)) joined = [...joined, ...found];
      else joined ??= found;
    }
    return joined ?? dict(MODULE_DEFAULTS).get(args.value) ?? args.default;
  },
  dot_vals: (context, { value }) => entriesWhere(context, ['opts', 'master'], (key) => key.startsWith(`${value}.`)),
  items: ({ opts }) => opts,
  backup_mode: (context, { backup }) => backup || callFunction(context, 'config.option', ['backup_mode']),
  manage_mode: (_, { mode }) => mode?.replace(/^["']*(?:0o|0*)|["']+$/g, '').padStart(4, '0'),
  valid_fileproto: (_, { uri }) => /^(?:salt|file|https?|ftp|swift|s3):/i.test(uri),
});

function remaining(layers: readonly Layer[], omissions: Omissions): Layer[] {
  return layers.filter((layer) => !omissions[`omit_${layer}`]);
}

/** Salt's options hold the grains and the pillar too. They are fetched only for a lookup that starts with their name. */
async function read(context: Context, layer: Layer, firstKey?: string): Promise<Dict> {
  if (layer === 'defaults') return dict(MODULE_DEFAULTS);
  if (layer === 'opts') {
    return firstKey === 'grains' || firstKey === 'pillar'
      ? new Map([[firstKey, await context[firstKey]()]])
      : context.opts;
  }
  if (layer !== 'master') return context[layer]();
  const master = (await context.pillar()).get('master');
  return isDict(master) ? master : new Map();
}

async function findFirst(context: Context, args: Args<typeof specs.get.params>): Promise<Value | undefined> {
  const [firstKey] = args.key.split(args.delimiter);
  for (const layer of remaining(LAYERS, args)) {
    const found = traverse(await read(context, layer, firstKey), args.key, args.delimiter);
    if (found !== undefined) return found;
  }
  return undefined;
}

async function findMerged(context: Context, args: Args<typeof specs.get.params>): Promise<Value | undefined> {
  const strategy = args.merge === 'overwrite' ? 'overwrite' : 'recurse';
  if (strategy !== args.merge) context.log.warning(`config.get merges by "recurse", since it knows no "${args.merge}"`);
  const mergeLists = truthy(context.opts.get('pillar_merge_lists'));
  const [firstKey = '', ...rest] = args.key.split(args.delimiter);
  let merged: Dict = new Map();
  // As in Salt, a merge takes in every layer, whatever is omitted.
  for (const layer of LAYERS.toReversed()) {
    const branch = traverse(await read(context, layer, firstKey), [firstKey]);
    if (branch !== undefined) merged = mergeValues(merged, new Map([[firstKey, branch]]), { strategy, mergeLists });
  }
  return traverse(merged, [firstKey, ...rest]);
}

async function entriesWhere(
  context: Context,
  layers: readonly Layer[],
  wanted: (key: string) => boolean,
): Promise<Dict> {
  const found: Dict = new Map();
  for (const layer of layers.toReversed()) {
    for (const [key, value] of await read(context, layer)) if (wanted(str(key))) found.set(key, value);
  }
  return found;
}
