import { type Context, renderText } from '@salt-ts/catalog/internal';
import {
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  didYouMean,
  isDict,
  type Source,
  type Span,
  str,
  traverse,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import { parseSaltUrl, type SaltUrl } from '@salt-ts/fileserver/internal';
import { isCopied } from '../file-arguments.js';
import { fieldOf, functionOf, itemsOf, saltenvOf } from '../graph/index.js';
import { doubted, fault } from './notes.js';

/** A state whose files are to be checked. */
export interface Subject {
  readonly context: Context;
  readonly chunk: Dict;
  /** The run's `file.accumulated` states. */
  readonly accumulated: readonly Dict[];
  /** Gets the place on this machine of each file that the state takes from the tree. */
  readonly copied: Set<string>;
  /** The text of the pillar.example in use, if any. */
  readonly example: string;
  readonly locate: (argument?: string, index?: number) => Span | undefined;
}

const URL_ARGUMENTS = ['sources', 'source_hash', 'key_url', 'requirements', 'query_file', 'conf_file'];
const NAMED_BY_URL = /^(?:cmd\.(?:wait_)?script|cron\.file|file\.cached)$/;
const NO_VARIABLES = new Set<Value>(['context', 'defaults', 'template', 'saltenv', 'state', 'fun', 'contents']);
const ENGINES = ['jinja', 'mako', 'py', 'wempy', 'cheetah', 'genshi'];

/** Checks that a state's `salt://` files and pillar keys exist, and renders its templates as a run would. */
export async function sourceFaults(subject: Subject): Promise<Diagnostic[]> {
  const { context, chunk, locate } = subject;
  const found = await contentFaults(subject);
  const saltenv = saltenvOf(chunk);
  const isFolder = functionOf(chunk) === 'file.recurse';
  const main = !chunk.has('source') && NAMED_BY_URL.test(functionOf(chunk)) ? 'name' : 'source';

  for (const argument of [main, ...URL_ARGUMENTS]) {
    if (!chunk.has(argument)) continue;
    const urls = itemsOf(chunk.get(argument)).map((item) => urlOf(item, argument === main));
    // The items of `source` are alternatives, and any but a salt:// one may be there when the time comes.
    for (const choices of argument === main ? [urls] : urls.map((url) => [url])) {
      const places = choices.flatMap((url) => parseSaltUrl(url, saltenv) ?? []);
      const [first] = places;
      if (!first) continue;
      const served = await firstServed(context, places, isFolder || fieldOf(chunk, 'state') !== 'file', !isFolder);
      for (const path of served ? await filesOf(context, served, isFolder) : []) {
        subject.copied.add((await context.files.localPath(path, served?.saltenv ?? saltenv)) ?? path);
      }
      // A template that only stands in for a file of the example may not be given its context.
      const isFallback = served !== first && subject.example.includes(choices[0] ?? '');
      if (served && !isFallback && (argument === main || fieldOf(chunk, 'state') === 'file')) {
        found.push(...(await templateFaults(subject, served, choices.find((url) => url.includes(served.path)) ?? '')));
      } else if (!served && places.length === choices.length) {
        const index = argument === main ? (urls.length === 1 ? 0 : undefined) : urls.indexOf(choices[0] ?? '');
        const span = locate(argument, Array.isArray(chunk.get(argument)) ? index : undefined);
        const what = isFolder ? 'folder' : 'file';
        const message =
          choices.length === 1
            ? `there is no ${what} ${choices.join('')} in the environment "${first.saltenv}"`
            : `none of these ${choices.length} sources exists, the last being ${choices.at(-1)}`;
        found.push(
          fault('missing-source', message, span, await nearestPath(context, places.at(-1) ?? first, isFolder)),
        );
      }
    }
  }
  const isGuarded = chunk.has('onlyif') || chunk.has('unless');
  return found.map((one) =>
    isGuarded && one.code === 'missing-source' && !one.help
      ? doubted(one, 'its guard may keep the state from running')
      : one,
  );
}

/** An item of `source` may be `{url: checksum}`, and one of a package's `sources` is `{name: url}`. */
function urlOf(item: Value, isKey: boolean): string {
  const [key = null, value = null] = isDict(item) ? ([...item][0] ?? []) : [item, item];
  return str(isKey ? key : value);
}

async function firstServed(
  { files }: Context,
  places: readonly SaltUrl[],
  takesFolder: boolean,
  takesFile: boolean,
): Promise<SaltUrl | undefined> {
  for (const place of places) {
    const { path, saltenv } = place;
    if (takesFile && (await files.localPath(path, saltenv)) !== undefined) return place;
    if (takesFolder && (path === '' || (await files.listDirs(saltenv, path)).includes(path))) return place;
  }
  return undefined;
}

async function filesOf({ files }: Context, { path, saltenv }: SaltUrl, isFolder: boolean): Promise<string[]> {
  return isFolder ? files.listFiles(saltenv, path === '' ? '' : `${path}/`) : [path];
}

async function nearestPath({ files }: Context, place: SaltUrl, isFolder: boolean): Promise<string | undefined> {
  const paths = await (isFolder ? files.listDirs(place.saltenv) : files.listFiles(place.saltenv));
  return didYouMean(place.path, paths)?.replace('"', '"salt://');
}

async function contentFaults(subject: Subject): Promise<Diagnostic[]> {
  const { context, chunk, locate } = subject;
  if (fieldOf(chunk, 'state') !== 'file') return [];
  const found: Diagnostic[] = [];
  const delimiter = str(chunk.get('contents_delimiter') ?? ':');
  for (const argument of ['contents_pillar', 'dataset_pillar']) {
    for (const key of itemsOf(chunk.get(argument))) {
      if (!truthy(key) || traverse(await context.pillar(), str(key), delimiter) !== undefined) continue;
      found.push(fault('missing-pillar', `the pillar has no key "${str(key)}"`, locate(argument)));
    }
  }
  const contents = chunk.get('contents');
  if (functionOf(chunk) === 'file.managed' && typeof contents === 'string' && chunk.get('template') === 'jinja') {
    const source = { file: '<contents>', text: contents };
    const place = { path: '', saltenv: str(chunk.get('__env__') ?? 'base') };
    const faults = await render(subject, source, place, variablesOf(subject, ''), () => locate('contents'));
    found.push(...faults);
  }
  return found;
}

async function templateFaults(subject: Subject, served: SaltUrl, url: string): Promise<Diagnostic[]> {
  const { context, chunk, locate } = subject;
  const engine = chunk.get('template') ?? null;
  // Other modules give their templates variables that only they know.
  if (!truthy(engine) || !/^(?:file|cmd|cron|debconf)$/.test(fieldOf(chunk, 'state'))) return [];
  if (!ENGINES.includes(str(engine))) {
    const help = didYouMean(str(engine), ENGINES);
    return [fault('unknown-renderer', `there is no template engine "${str(engine)}"`, locate('template'), help)];
  }
  if (engine !== 'jinja') return [];

  const { saltenv } = served;
  const isFolder = functionOf(chunk) === 'file.recurse';
  const prefix = served.path === '' ? '' : `${served.path}/`;
  const found: Diagnostic[] = [];
  for (const path of await filesOf(context, served, isFolder)) {
    const variables = variablesOf(subject, isFolder ? `salt://${path}` : url);
    if (isFolder && !isCopied(chunk, path.slice(prefix.length))) continue;
    const read = context.files.readSource(path, saltenv);
    found.push(...(await render(subject, read, { path, saltenv }, variables, () => locate('source'))));
  }
  return found;
}

async function render(
  { context }: Subject,
  read: Source | Promise<Source | undefined>,
  place: SaltUrl,
  variables: Dict,
  cause: () => Span | undefined,
): Promise<Diagnostic[]> {
  try {
    const source = await read;
    if (source) await renderText(context, source, 'jinja', { ...place, variables });
    return [];
  } catch (error) {
    return diagnosticsOf(error).map((one) => ({ ...one, chain: (one.chain ?? []).concat(cause() ?? []) }));
  }
}

/** Any argument of the state may reach its template, under `defaults` and `context`. */
function variablesOf({ chunk, accumulated }: Subject, url: string): Dict {
  const variables: Dict = new Map(['user', 'group', 'mode', 'attrs'].map((key) => [key, null]));
  for (const [key, value] of chunk) {
    if (!NO_VARIABLES.has(key)) variables.set(key, value);
  }
  variables.set('source', url);
  for (const own of [chunk.get('defaults'), chunk.get('context')]) {
    for (const [key, value] of isDict(own) ? own : []) variables.set(key, value);
  }
  const feeds = accumulated.filter((one) => one.get('filename') === chunk.get('name'));
  const accumulator: Dict = new Map(feeds.map((one) => [one.get('name') ?? null, [...itemsOf(one.get('text'))]]));
  return feeds.length > 0 ? variables.set('accumulator', accumulator) : variables;
}
