import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../host/atomic-write.js';
import { syncedFolder, TREE_KINDS, type TreeKind } from './synced.js';

export interface SyncRequest {
  readonly saltenv?: readonly string[] | undefined;
  readonly refresh?: boolean;
  readonly extmod_whitelist?: Value | undefined;
  readonly extmod_blacklist?: Value | undefined;
}

const CODE = /\.([cm]?[jt]s|json|py)$/;

/** As in Salt: the environments that the top file gives this minion, or else base. */
async function environmentsToSync(context: Context, given: readonly string[] | undefined): Promise<readonly string[]> {
  if (given) return given.flatMap((names) => names.split(','));
  const all = await context.files.environments();
  const folders = await Promise.all(
    all.filter((name) => name !== 'base').map((name) => context.files.listFiles(name, '_')),
  );
  if (folders.flat().length === 0) return ['base'];
  const { matches } = await (await import('../state/compiler.js')).matchTop(context);
  return matches.size > 0 ? [...matches.keys()] : ['base'];
}

function namesIn(list: Value | undefined, kind: TreeKind): string[] | undefined {
  const names = isDict(list) ? list.get(kind) : list;
  return names === undefined || names === null ? undefined : [names].flat().flatMap((name) => str(name).split(','));
}

const moduleOf = (name: string): string => name.replace(/\.\w+$/, '').replaceAll('/', '.');

function codeIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return names.filter((name) => CODE.test(name));
}

/** The names of the modules that have been copied, by kind. A kind that has none is left out. */
export function syncedModules(opts: Dict): Dict {
  const found: Dict = new Map();
  for (const kind of TREE_KINDS) {
    const modules = codeIn(syncedFolder(opts, kind)).map(moduleOf);
    if (modules.length > 0) found.set(kind, modules.sort());
  }
  return found;
}

/** Makes the minion's copy of one kind equal to `served`, and gives the modules that are new or changed. */
async function mirror(
  context: Context,
  kind: TreeKind,
  served: ReadonlyMap<string, string>,
): Promise<{ changed: string[]; removed: boolean }> {
  const folder = syncedFolder(context.opts, kind);
  const changed: string[] = [];
  for (const [name, saltenv] of served) {
    const [file, copy] = [await context.files.localPath(`_${kind}/${name}`, saltenv), join(folder, name)];
    if (file === undefined || (existsSync(copy) && readFileSync(copy).equals(readFileSync(file)))) continue;
    mkdirSync(dirname(copy), { recursive: true, mode: 0o700 });
    await writeFileAtomically(copy, { file }, { mode: 0o600 });
    changed.push(`${kind}.${moduleOf(name)}`);
  }
  const kept = context.opts.get('clean_dynamic_modules') === false ? [] : codeIn(folder);
  const stale = kept.filter((name) => !served.has(name));
  for (const name of stale) rmSync(join(folder, name), { force: true });
  return { changed, removed: stale.length > 0 };
}

/** Copies the tree's code to the minion, and gives what changed by kind. */
export async function syncTree(
  context: Context,
  request: SyncRequest,
  kinds: readonly TreeKind[] = TREE_KINDS,
): Promise<Dict> {
  const { files, minion, opts } = context;
  const listed: [saltenv: string, path: string][] = [];
  for (const saltenv of await environmentsToSync(context, request.saltenv)) {
    for (const path of await files.listFiles(saltenv, '_')) listed.push([saltenv, path]);
  }
  const report: Dict = new Map();
  const touched = new Set<TreeKind>();
  for (const kind of kinds) {
    const only = namesIn(request.extmod_whitelist ?? opts.get('extmod_whitelist'), kind);
    const never = namesIn(request.extmod_blacklist ?? opts.get('extmod_blacklist'), kind) ?? [];
    const served = listed
      .filter(([, path]) => path.startsWith(`_${kind}/`))
      .map(([saltenv, path]): [string, string] => [path.slice(kind.length + 2), saltenv])
      .filter(([name]) => (only?.includes(moduleOf(name)) ?? true) && !never.includes(moduleOf(name)));
    const { changed, removed } = await mirror(context, kind, new Map(served.filter(([name]) => CODE.test(name))));
    report.set(kind, changed);
    if (removed || changed.length > 0) touched.add(kind);
  }
  // Only now, since one kind may import another.
  if (request.refresh === false || touched.size === 0) return report;
  if (touched.has('grains') || touched.has('utils')) await minion?.refreshGrains();
  await minion?.reloadModules();
  return report;
}
