import {
  type Dict,
  dictSet,
  dirName,
  joinPath,
  MERGE_STRATEGIES,
  mergeValues,
  normalizePath,
  SaltError,
  type Source,
  str,
  truthy,
  updateDict,
  type Value,
} from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { callFunction, implementFunctions } from '../functions.js';
import type { Args } from '../params.js';
import { renderData } from '../render.js';
import specs from '../specs/data/slsutil.js';
import { drawBanner } from './banner.js';
import { loadSerializer } from './serializers/index.js';

type Served = Args<typeof specs.file_exists.params>;

export default implementFunctions(specs, {
  update(_, { dest, upd, recursive_update, merge_lists }) {
    if (recursive_update) return updateDict(dest, upd, { mergeLists: merge_lists });
    for (const [key, value] of upd) dictSet(dest, key, value);
    return dest;
  },
  merge: (context, args) => merge(context, args.obj_a, args.obj_b, args),
  merge_all: (context, args) => args.lst.reduce<Value>((merged, next) => merge(context, merged, next, args), new Map()),
  renderer,
  serialize: async (_, { serializer, obj, mod_kwargs }) =>
    (await loadSerializer(serializer)).serialize(obj, mod_kwargs),
  deserialize: async (_, { serializer, stream_or_string, mod_kwargs }) =>
    (await loadSerializer(serializer)).deserialize({ file: '<string>', text: stream_or_string }, mod_kwargs),
  banner: (_, args) => drawBanner(args),
  boolstr: (_, args) => (args.value ? args.true : args.false),
  file_exists: fileExists,
  dir_exists: folderExists,
  path_exists: pathExists,
  async findup(context, { startpath, filenames, saltenv }) {
    const start = truthy(startpath) ? normalizePath(str(startpath)) : '';
    if (start !== '' && !(await pathExists(context, { path: start, saltenv }))) {
      throw new SaltError('not-found', `the file server has no "${start}" in ${saltenv}`);
    }
    for (let folder = start; ; folder = dirName(folder)) {
      for (const name of filenames) {
        const path = normalizePath(joinPath([folder, name]));
        if (await pathExists(context, { path, saltenv })) return path;
      }
      if (folder === dirName(folder)) break;
    }
    throw new SaltError('not-found', `there is no ${filenames.join(' or ')} in "${start}" or above it`);
  },
});

function merge(
  { log }: Context,
  base: Value,
  update: Value,
  args: Omit<Args<typeof specs.merge_all.params>, 'lst'>,
): Value {
  let strategy = args.strategy === 'smart' && args.renderer.includes('yamlex') ? 'aggregate' : args.strategy;
  if (!MERGE_STRATEGIES.includes(strategy)) {
    log.warning(`slsutil merges by "recurse", since it knows no "${strategy}"`);
    strategy = 'recurse';
  }
  return mergeValues(base, update, { strategy, mergeLists: args.merge_lists });
}

async function renderer(context: Context, args: Args<typeof specs.renderer.params>): Promise<Value> {
  const { path: url = '', string: text = '', default_renderer: pipeline } = args;
  if ((url === '') === (text === '')) {
    throw new SaltError('invalid-argument', 'slsutil.renderer needs either "path" or "string", and not both');
  }
  const variables: Dict = args.kwargs;
  const [, path, saltenv = str(variables.get('saltenv') ?? 'base')] =
    /^salt:\/\/(.*?)(?:\?saltenv=(.*))?$/.exec(url) ?? [];
  let source: Source | undefined = { file: '<string>', text };
  if (path !== undefined) source = await context.files.readSource(path, saltenv);
  else if (url !== '') {
    const content = await callFunction(context, 'cp.get_file_str', [url]);
    source = typeof content === 'string' ? { file: url, text: content } : undefined;
  }
  if (!source) {
    // Formulas rely on this for a file that is optional.
    context.log.error(`slsutil.renderer found no file ${url}${path === undefined ? '' : ` in ${saltenv}`}`);
    return new Map();
  }
  return (await renderData(context, source, { saltenv, path, pipeline, variables })).data;
}

async function fileExists({ files }: Context, { path, saltenv }: Served): Promise<boolean> {
  return (await files.listFiles(saltenv)).includes(path);
}

async function folderExists({ files }: Context, { path, saltenv }: Served): Promise<boolean> {
  return (await files.listDirs(saltenv)).includes(path);
}

async function pathExists(context: Context, served: Served): Promise<boolean> {
  return (await fileExists(context, served)) || folderExists(context, served);
}
