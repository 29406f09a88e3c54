import { posix } from 'node:path';
import { type FileClient, loadSerializer } from '@salt-ts/catalog/internal';
import {
  type Data,
  type Dict,
  dict,
  isDict,
  SaltError,
  str,
  traverse,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import { parseSaltUrl, type SaltUrl } from '@salt-ts/fileserver/internal';
import { isCopied } from '../file-arguments.js';
import { fieldOf, GLOBAL_ARGUMENTS, itemsOf, saltenvOf } from '../graph/index.js';
import { argumentsOf, PILLAR_ARGUMENTS } from './arguments.js';

/** What a state would put in one file, before any template in it is rendered. */
export type ManagedFile = { readonly path: string } & (
  | { readonly served: SaltUrl; readonly url: string }
  | { readonly text: string }
);

export interface FileInputs {
  readonly files: FileClient;
  readonly grains: Dict;
  readonly pillar: Dict;
}

const SERIALIZER_OPTIONS = new Map<string, Record<string, Data>>([
  ['yaml', { default_flow_style: false }],
  ['json', { indent: 2, separators: [',', ': '], sort_keys: true }],
]);

/** The files of a state whose content the tree decides. Any other state with a `salt://` source counts too. */
export async function managedFiles(chunk: Dict, inputs: FileInputs): Promise<ManagedFile[]> {
  const path = fieldOf(chunk, 'name');
  if (chunk.get('state') === 'file') {
    const fun = chunk.get('fun');
    if (fun === 'recurse') return folderFiles(chunk, inputs.files);
    if (fun === 'serialize') return [{ path, text: await serialized(chunk, inputs) }];
    const inline = fun === 'managed' ? chunk.get('contents') : undefined;
    const contents = inline ?? lookedUp(chunk, inputs);
    if (contents !== undefined) return [{ path, text: inlineText(chunk, contents) }];
  }
  const isScript = chunk.get('state') === 'cmd' && fieldOf(chunk, 'fun').endsWith('script');
  const choices = [chunk.get('source') ?? (isScript ? path : undefined), ...itemsOf(chunk.get('sources'))];
  const found: ManagedFile[] = [];
  for (const choice of choices) {
    const first = truthy(choice) ? await firstServed(chunk, choice, inputs.files) : undefined;
    if (first) found.push({ ...first, path: choices.length > 1 || isScript ? first.url : path });
  }
  return found;
}

/** What a state's template sees beside the standard variables. */
export function templateVariables(chunk: Dict, file: ManagedFile, accumulator: Dict | undefined): Dict {
  const variables: Dict = new Map();
  if ('served' in file) {
    for (const [key, value] of argumentsOf(chunk)) if (!GLOBAL_ARGUMENTS.has(str(key))) variables.set(key, value);
    for (const key of ['context', 'defaults', 'template']) variables.delete(key);
    for (const key of ['user', 'group', 'attrs']) variables.set(key, chunk.get(key) ?? null);
    const mode = chunk.get('mode') ?? chunk.get('file_mode') ?? null;
    variables.set('mode', mode === null ? null : str(mode).padStart(4, '0'));
    variables.set('name', file.path).set('source', file.url);
  }
  for (const given of [chunk.get('defaults'), chunk.get('context')]) {
    if (isDict(given)) for (const [key, value] of given) variables.set(key, value);
  }
  return accumulator ? variables.set('accumulator', accumulator) : variables;
}

/** The lines that `file.accumulated` states gather, by file and then by name. */
export function accumulatorsOf(low: readonly Dict[]): Map<string, Map<Value, Value[]>> {
  const byFile = new Map<string, Map<Value, Value[]>>();
  for (const chunk of low) {
    if (chunk.get('fun') !== 'accumulated' || chunk.get('state') !== 'file') continue;
    const [file, name] = [fieldOf(chunk, 'filename'), fieldOf(chunk, 'name')];
    const own = byFile.get(file) ?? new Map<Value, Value[]>();
    byFile.set(file, own.set(name, [...new Set([...(own.get(name) ?? []), ...itemsOf(chunk.get('text'))])]));
  }
  return byFile;
}

/** A source that is not `salt://` may well exist on the minion, so nothing after it counts. */
async function firstServed(
  chunk: Dict,
  source: Value | undefined,
  files: FileClient,
): Promise<{ served: SaltUrl; url: string } | undefined> {
  const urls = itemsOf(source).flatMap((item) => (isDict(item) ? [...item].flat() : [item]).map(str));
  const candidates = urls.filter((url) => /^(?:\w+:\/\/|\/)/.test(url));
  for (const url of candidates) {
    const served = parseSaltUrl(url, saltenvOf(chunk));
    if (!served) return undefined;
    if (await files.info(served.path, served.saltenv)) return { served, url };
  }
  if (candidates.length === 0) return undefined;
  throw new SaltError('source-not-found', `the file server has no ${candidates.join(' or ')}`);
}

async function folderFiles(chunk: Dict, files: FileClient): Promise<ManagedFile[]> {
  for (const url of itemsOf(chunk.get('source'))) {
    const { path: folder, saltenv } = parseSaltUrl(str(url), saltenvOf(chunk)) ?? {};
    if (folder === undefined || saltenv === undefined) continue;
    const prefix = folder === '' ? '' : folder.replace(/\/*$/, '/');
    const all = await files.listFiles(saltenv, prefix);
    if (all.length === 0) continue;
    return all
      .filter((path) => isCopied(chunk, path.slice(prefix.length)))
      .map((path) => ({
        path: posix.join(fieldOf(chunk, 'name'), path.slice(prefix.length)),
        served: { path, saltenv },
        url: `salt://${path}?saltenv=${saltenv}`,
      }));
  }
  return [];
}

function lookedUp(chunk: Dict, { pillar, grains }: FileInputs): Value | undefined {
  const fromPillar = PILLAR_ARGUMENTS.flatMap((argument) => itemsOf(chunk.get(argument)));
  const [keys, data] = fromPillar.length > 0 ? [fromPillar, pillar] : [itemsOf(chunk.get('contents_grains')), grains];
  const values = keys.map((key) => {
    const value = traverse(data, str(key), str(chunk.get('contents_delimiter') ?? ':'));
    if (value == null) throw new SaltError('no-contents', `there is no value at "${str(key)}"`);
    return value;
  });
  return values.length > 1 ? values.map(str).join('\n') : values[0];
}

function inlineText(chunk: Dict, contents: Value): string {
  const parts = (Array.isArray(contents) ? contents : [contents]).map(str).filter(Boolean);
  const text = parts.map((part) => part.replace(/\r\n?/g, '\n').replace(/(?<!\n)$/, '\n')).join('');
  return chunk.get('contents_newline') === false ? text.replace(/(?<!\n)\n+$/, '') : text;
}

async function serialized(chunk: Dict, inputs: FileInputs): Promise<string> {
  const format = str(chunk.get('serializer') ?? chunk.get('formatter') ?? 'yaml').toLowerCase();
  const given = itemsOf(chunk.get('serializer_opts')).flatMap((part) => (isDict(part) ? [...part] : []));
  const options = new Map([...dict(SERIALIZER_OPTIONS.get(format)), ...given]);
  const data = chunk.get('dataset') ?? lookedUp(chunk, inputs) ?? null;
  return `${(await loadSerializer(format)).serialize(data, options)}\n`;
}
