import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Context, ModuleTable } from '@salt-ts/catalog/internal';
import { type Dict, dict, formatError, type Logger, once } from '@salt-ts/core/internal';
import { plainObject, type Plugged, pluggedIn, runSourceFile, SOURCE_FILE } from '@salt-ts/plugins/internal';
import { adaptFunction, adaptState, tableOf } from './adapt.js';
import { pythonFilesOf } from './python-files.js';
import { pluginStamp, syncedFolder, TREE_KINDS, type TreeKind } from './synced.js';

/** Each file of a tree's folder by its module's name. A name that starts with `_` is only for the others to import. */
function treeFiles(opts: Dict, kind: TreeKind): [module: string, exports: () => Record<string, unknown>][] {
  const folder = syncedFolder(opts, kind);
  const names = (existsSync(folder) ? readdirSync(folder) : []).filter(
    (name) => SOURCE_FILE.test(name) && !name.startsWith('_'),
  );
  return names.sort().map((name) => [name.replace(SOURCE_FILE, ''), once(() => runSourceFile(join(folder, name)))]);
}

function treeTable<P, T>(opts: Dict, kind: TreeKind, adapt: (name: string, one: P) => T): ModuleTable<T> {
  const loaders = treeFiles(opts, kind).map(([module, exports]) => {
    const members = (): [string, T][] =>
      Object.entries(exports()).map(([key, one]) => [key, adapt(`${module}.${key}`, one as P)]);
    return [module, async () => ({ default: Object.fromEntries(members()) })];
  });
  return Object.fromEntries(loaders);
}

/** Puts the tree's and the configured plug-ins' functions and states ahead of the built-in ones. */
export async function overlayPlugins(
  opts: Dict,
  { functions, states }: Pick<Context, 'functions' | 'states'>,
  { stamp, anyway, loading }: { stamp: string; anyway: boolean; loading: () => Promise<Context> },
): Promise<void> {
  const hasPython = TREE_KINDS.some((kind) => pythonFilesOf(opts, kind).length > 0);
  const python = hasPython ? await import('./python.js') : undefined;
  python?.followTree(stamp, anyway);
  functions.overlay([
    treeTable(opts, 'modules', adaptFunction),
    python?.pythonTable(opts, 'modules', loading, python.adaptPythonFunction) ?? {},
    tableOf(pluggedIn(opts, 'functions'), adaptFunction),
  ]);
  states.overlay([
    treeTable(opts, 'states', adaptState),
    python?.pythonTable(opts, 'states', loading, python.adaptPythonState) ?? {},
    tableOf(pluggedIn(opts, 'states'), adaptState),
  ]);
}

/** One that fails is reported and left out, as in Salt, so that the sync that mends it can still run. */
export async function addPluginGrains(opts: Dict, grains: Dict, log: Logger | undefined): Promise<void> {
  const files = pythonFilesOf(opts, 'grains');
  if (files.length > 0) {
    const python = await import('./python.js');
    python.followTree(pluginStamp(opts));
    await python.addPythonGrains(opts, files, grains, log);
  }
  const sources = [...pluggedIn(opts, 'grains')].map(([name, one]): [string, () => object] => [name, () => ({ one })]);
  for (const [name, exports] of [...sources, ...treeFiles(opts, 'grains')]) {
    try {
      for (const produce of Object.values(exports()) as Plugged<'grains'>[]) {
        for (const [key, value] of dict(await produce(plainObject(grains)))) grains.set(key, value);
      }
    } catch (error) {
      if (!log) throw error;
      log.error(`the grains of ${name} are left out: ${formatError(error)}`);
    }
  }
}
