import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import { type Context, cpTransferSpecs, implementFunctions, renderText } from '@salt-ts/catalog/internal';
import { type Dict, matchesPathPattern, str } from '@salt-ts/core/internal';
import { digestOf } from '../file/content.js';
import { type FileData, writeFileAtomically } from '../host/atomic-write.js';
import { isDirectory } from '../file/paths.js';
import { makeDirectories } from '../file/tree.js';
import { cachePath, environmentOf, type Fetch, fetchUrl, localCopyPath, saltUrl } from './cache.js';
import { push, pushFolder } from './push.js';
import { receive, receivePiece } from './receive.js';

interface Ends {
  readonly path: string;
  readonly dest: string;
  readonly saltenv: string | undefined;
  readonly template: string | undefined;
  readonly kwargs: Dict;
}

async function renderedEnds(
  context: Context,
  { path, dest, saltenv, template, kwargs }: Ends,
): Promise<[string, string]> {
  const place = { saltenv: environmentOf(context, saltenv), variables: kwargs };
  const render = async (file: string, text: string): Promise<string> =>
    template === undefined ? text : renderText(context, { file, text }, template, place);
  return [await render('path', path), await render('dest', dest)];
}

/** Writes `dest`, or the URL's file name in it when it is a folder. As in Salt, a missing folder gives False. */
async function save(
  context: Context,
  url: string,
  dest: string,
  data: FileData,
  makedirs: boolean,
): Promise<string | false> {
  const target = dest.endsWith('/') || isDirectory(dest) ? join(dest, basename(url.replace(/\?.*/s, ''))) : dest;
  if (makedirs) makeDirectories(dirname(target));
  if (!isDirectory(dirname(target))) {
    context.log.error(`cannot write ${target}: its folder does not exist, and makedirs is off`);
    return false;
  }
  await writeFileAtomically(target, data);
  return target;
}

async function copy(
  context: Context,
  url: string,
  dest: string,
  how: Fetch & { makedirs: boolean },
): Promise<string | false> {
  const file = await fetchUrl(context, url, how);
  if (file === undefined) context.log.error(`cannot find ${url}`);
  return file === undefined ? '' : save(context, url, dest, { file }, how.makedirs);
}

async function cache(context: Context, url: string, how: Fetch): Promise<string | false> {
  const [file, path] = [await fetchUrl(context, url, how), cachePath(context, url, how.saltenv)];
  if (file === undefined || path === undefined) return false;
  return file === path ? path : keep(path, { file });
}

async function keep(path: string, data: FileData): Promise<string> {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  await writeFileAtomically(path, data, { mode: 0o600, durable: false });
  return path;
}

async function readText(context: Context, url: string, how: Fetch): Promise<string | false> {
  const file = await fetchUrl(context, url, how);
  return file !== undefined && readFileSync(file, 'utf8');
}

/** The files and the empty folders below a `salt://` folder. */
async function below(
  context: Context,
  url: string,
  environment: string | undefined,
): Promise<{ saltenv: string; parent: string; files: string[]; empty: string[] }> {
  const { path, saltenv } = saltUrl(context, url, environment);
  const inside = (name: string): boolean => path === '' || name.startsWith(posix.join(path, '/'));
  const [files, empty] = await Promise.all([
    context.files.listFiles(saltenv, path),
    context.files.listEmptyDirs(saltenv, path),
  ]);
  return { saltenv, parent: posix.dirname(path), files: files.filter(inside), empty: empty.filter(inside) };
}

async function inOrder<T, R>(items: readonly T[], each: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) results.push(await each(item));
  return results;
}

export default implementFunctions(cpTransferSpecs, {
  envs: (context) => context.files.environments(),
  async get_file(context, args) {
    const [url, dest] = await renderedEnds(context, args);
    return dest === '' ? (await cache(context, url, args)) || '' : copy(context, url, dest, args);
  },
  async get_template(context, { path: url, dest, template, saltenv, makedirs, kwargs }) {
    const place = saltUrl(context, url, saltenv);
    const source = await context.files.readSource(place.path, place.saltenv);
    if (!source) return '';
    const text = await renderText(context, source, template, { ...place, variables: kwargs });
    if (dest !== '') return save(context, url, dest, text, makedirs);
    const cachedir = str(context.opts.get('cachedir') ?? '');
    return keep(join(cachedir, 'extrn_files', join('/', place.saltenv), join('/', place.path)), text);
  },
  async get_dir(context, args) {
    const [url, dest] = await renderedEnds(context, args);
    const { saltenv, parent, files, empty } = await below(context, url, args.saltenv);
    const target = (name: string): string => join(dest, posix.relative(parent, name));
    const how = { saltenv, gzip: args.gzip, makedirs: true };
    const copied = await inOrder(files, (name) => copy(context, `salt://${name}`, target(name), how));
    for (const name of empty) makeDirectories(target(name));
    return [...copied.map(str), ...empty.map(target)].sort();
  },
  async get_url(context, args) {
    if (args.dest === null) return readText(context, args.path, args);
    return args.dest === ''
      ? cache(context, args.path, args)
      : (await copy(context, args.path, str(args.dest), args)) || false;
  },
  get_file_str: (context, args) => readText(context, args.path, args),
  cache_file: (context, args) => cache(context, args.path, args),
  cache_files: (context, args) =>
    inOrder(
      args.paths.flatMap((one) => one.split(',')),
      (url) => cache(context, url, args),
    ),
  async cache_dir(context, { path, saltenv: environment, include_empty, include_pat = ['*'], exclude_pat = [] }) {
    const { saltenv, files, empty } = await below(context, path, environment);
    const wanted = files.filter(
      (name) => matchesPathPattern(include_pat, name) && !matchesPathPattern(exclude_pat, name),
    );
    const cached = await inOrder(wanted, (name) => cache(context, `salt://${name}`, { saltenv }));
    const folders = include_empty ? empty.flatMap((name) => cachePath(context, `salt://${name}`, saltenv) ?? []) : [];
    for (const folder of folders) mkdirSync(folder, { recursive: true });
    return [...cached, ...folders];
  },
  async cache_master(context, args) {
    const { saltenv, files } = await below(context, 'salt://', args.saltenv);
    return inOrder(files, (name) => cache(context, `salt://${name}`, { saltenv }));
  },
  cache_local_file: (context, { path }) => (existsSync(path) ? keep(localCopyPath(context, path), { file: path }) : ''),
  cache_dest: (context, { url, saltenv }) => cachePath(context, url, saltenv) ?? '',
  is_cached(context, { path, saltenv }) {
    const copy = path.includes('://') ? cachePath(context, path, saltenv) : localCopyPath(context, path);
    return copy !== undefined && existsSync(copy) ? copy : '';
  },
  list_minion(context, { saltenv }) {
    const folder = cachePath(context, 'salt://', saltenv) ?? '';
    const names = isDirectory(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
    return names
      .map((name) => join(folder, name))
      .filter((path) => !isDirectory(path))
      .sort();
  },
  async hash_file(context, args) {
    const hash_type = str(context.opts.get('hash_type') ?? 'sha256');
    const file = await fetchUrl(context, args.path, args);
    return file === undefined ? '' : { hash_type, hsum: await digestOf({ file }, hash_type) };
  },
  async stat_file(context, { path, saltenv, octal }) {
    const served = path.startsWith('salt://') ? saltUrl(context, path, saltenv) : undefined;
    const found = served
      ? await context.files.info(served.path, served.saltenv)
      : statSync(path, { throwIfNoEntry: false });
    if (!found) return null;
    return octal ? (found.mode & 0o7777).toString(8).padStart(4, '0') : found.mode | (served ? 0o100000 : 0);
  },
  recv: (_context, args) => receive(args),
  recv_chunked: receivePiece,
  push,
  push_dir: pushFolder,
});
