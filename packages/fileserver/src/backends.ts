import { resolve } from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import { type Dict, didYouMean, type Logger, messageOf, SaltError, str } from '@salt-ts/core/internal';
import { type Plugged, pluggedIn, surroundingsOf } from '@salt-ts/plugins/internal';
import { gitfs } from './git/gitfs.js';
import { deferredFileClient, layeredFileClient } from './layered-client.js';
import { rootsFileClient } from './roots-client.js';
import { readRoots } from './roots.js';
import { hasUpdater, type Update } from './update.js';

export interface FileBackend {
  /** For one job or request. */
  client(): FileClient;
  updates(): Update[];
}

export const GITFS: ReadonlySet<string> = new Set(['gitfs', 'git']);
/** The names of the back end that serves uploads. Only a master has it. */
export const MINIONFS: ReadonlySet<string> = new Set(['minionfs', 'minion']);

const BACKENDS = new Map<string, (opts: Dict, log: Logger) => FileBackend>([
  ['roots', (opts) => ({ client: () => rootsFileClient(readRoots(opts, 'file_roots'), opts), updates: () => [] })],
  ...Array.from(GITFS, (name) => [name, gitfs] as const),
]);
const PLUGIN_UPDATE_SECONDS = 60;
/** A plug-in is made once for a configuration, so that it can keep what it has fetched. */
const plugged = new WeakMap<Dict, Map<string, FileBackend>>();

/** One of the names in `fileserver_backend`. */
export function fileBackend(name: string, opts: Dict, log: Logger): FileBackend {
  const made = BACKENDS.get(name)?.(opts, log) ?? plugged.get(opts)?.get(name);
  if (made) return made;
  const plugins = pluggedIn(opts, 'fileservers');
  const plugin = plugins.get(name);
  if (!plugin) {
    const names = ['roots', 'gitfs', 'minionfs', ...plugins.keys()];
    const help = didYouMean(name, names) ?? `the back ends are ${names.join(', ')}`;
    throw new SaltError('bad-config', `fileserver_backend cannot be "${name}"`, { help });
  }
  const backend = pluggedBackend(name, plugin(surroundingsOf(opts, log)), opts, log);
  plugged.set(opts, (plugged.get(opts) ?? new Map<string, FileBackend>()).set(name, backend));
  return backend;
}

/** What `salt://` means on this machine. */
export function configuredFiles(opts: Dict, log: Logger): FileClient {
  const names = [opts.get('fileserver_backend') ?? 'roots'].flat().map(str);
  const layers = names.filter((name) => !MINIONFS.has(name)).map((name) => fileBackend(name, opts, log).client());
  return layers.length === 1 && layers[0] ? layers[0] : layeredFileClient(layers);
}

function pluggedBackend(
  name: string,
  plugin: ReturnType<Plugged<'fileservers'>>,
  opts: Dict,
  log: Logger,
): FileBackend {
  const seconds = Number(opts.get(`${name}_update_interval`)) || PLUGIN_UPDATE_SECONDS;
  let last: { at: number; done: Promise<unknown> } | undefined;
  const run = async (): Promise<void> => {
    const done = (async () => plugin.update?.())();
    last = { at: Date.now(), done: done.catch(() => {}) };
    await done.catch((error: unknown) => {
      throw new SaltError('cannot-fetch', `the file server "${name}" could not update: ${messageOf(error)}`);
    });
  };
  const open = async (): Promise<FileClient> => {
    if (!hasUpdater(opts)) {
      const isFresh = last && Date.now() - last.at < seconds * 1000;
      await (isFresh ? last?.done : run().catch((error: unknown) => log.error(messageOf(error))));
    }
    const roots = Object.entries(plugin.roots());
    return rootsFileClient(new Map(roots.map(([env, folders]) => [env, folders.map((one) => resolve(one))])), opts);
  };
  return {
    client() {
      let opened: Promise<FileClient> | undefined;
      return deferredFileClient(
        async () => (await (opened ??= open())).environments(),
        () => (opened ??= open()),
      );
    },
    updates: () => (plugin.update ? [{ seconds, run }] : []),
  };
}
