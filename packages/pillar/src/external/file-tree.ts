import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { type Context, renderData } from '@salt-ts/catalog/internal';
import { decodeSource, type Dict, isDict, matchGlob, mergeValues, str, type Value } from '@salt-ts/core/internal';
import { foldersOf, joinUnder, readRoots, Settings } from '@salt-ts/fileserver/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import type { PillarJob } from '../environment.js';

const RENDERER_LISTS = ['renderer_blacklist', 'renderer_whitelist'];
const KNOWN = [
  'root_dir',
  'follow_dir_links',
  'debug',
  'keep_newline',
  'template',
  'render_default',
  ...RENDERER_LISTS,
];

/** Folders are dicts and files are values: those of the minion's nodegroups, and then its own. */
export async function fileTreePillar({ context, merging }: PillarJob, written: Value): Promise<Dict> {
  const settings = new Settings('it', written, KNOWN);
  const opts = new Map(context.opts);
  for (const key of RENDERER_LISTS) if (settings.own.has(key)) opts.set(key, settings.texts(key));
  const id = str(opts.get('id') ?? '');
  const owned = [...(await nodegroupsOf(context, id)).map((name) => `nodegroups/${name}`), `hosts/${id}`];
  let pillar: Dict = new Map();
  for (const root of rootsOf(opts, settings)) {
    for (const folder of owned.map((name) => joinUnder(root, name))) {
      if (folder === undefined || !existsSync(folder)) continue;
      pillar = mergeValues(pillar, await readFolder({ ...context, opts }, settings, folder, '', []), merging);
    }
  }
  return pillar;
}

function rootsOf(opts: Dict, settings: Settings): string[] {
  const root = settings.text('root_dir');
  if (root === undefined) throw settings.refuse('needs root_dir');
  const pillarRoots = foldersOf(readRoots(opts, 'pillar_roots'), str(opts.get('pillarenv') ?? 'base'));
  const found = (isAbsolute(root) ? [root] : pillarRoots.map((folder) => join(folder, root))).filter(existsSync);
  if (found.length === 0) throw settings.refuse(`cannot find its root_dir ${root}`);
  return found;
}

async function nodegroupsOf(context: Context, id: string): Promise<string[]> {
  const nodegroups = context.opts.get('nodegroups');
  if (!isDict(nodegroups)) return [];
  const minion = { id, grains: await context.grains(), pillar: await context.pillar() };
  const names = [...nodegroups.keys()].map(str).sort();
  return names.filter((name) => compileMatcher(name, { type: 'nodegroup', nodegroups }).matches(minion));
}

async function readFolder(
  context: Context,
  settings: Settings,
  folder: string,
  prefix: string,
  parents: string[],
): Promise<Dict> {
  const data: Dict = new Map();
  const real = await realpath(folder);
  if (parents.includes(real)) return data;
  const entries = await readdir(folder, { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const [file, name] = [join(folder, entry.name), prefix + entry.name];
    const kind = entry.isSymbolicLink() ? await stat(file) : entry;
    if (kind.isFile()) data.set(entry.name, await readValue(context, settings, file, name));
    else if (kind.isDirectory()) {
      const enters = entry.isDirectory() || settings.flag('follow_dir_links');
      data.set(
        entry.name,
        enters ? await readFolder(context, settings, file, `${name}/`, [...parents, real]) : new Map(),
      );
    }
  }
  return data;
}

async function readValue(context: Context, settings: Settings, file: string, name: string): Promise<Value> {
  if (settings.flag('debug')) context.log.debug(`file_tree reads ${file}`);
  const whole = await readFile(file);
  const keeps =
    settings.get('keep_newline') === true || settings.texts('keep_newline').some((glob) => matchGlob(glob, name));
  const bytes = !keeps && whole.at(-1) === 0x0a ? whole.subarray(0, -1) : whole;
  if (!isUtf8(bytes)) return new Uint8Array(bytes);
  if (!settings.flag('template')) return bytes.toString();
  const place = { saltenv: 'base', pipeline: settings.text('render_default') };
  return (await renderData(context, decodeSource(file, bytes), place)).data;
}
