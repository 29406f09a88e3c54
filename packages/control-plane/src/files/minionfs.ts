import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { compileRegex, dict, matchGlob } from '@salt-ts/core/internal';
import { layeredFileClient, rootsFileClient } from '@salt-ts/fileserver/internal';

/** The folder that holds what a minion has uploaded. */
export function uploadsOf(config: Config, id: string): string {
  return join(config.text('cachedir'), 'minions', id, 'files');
}

/** Serves each minion's uploads under `<minionfs_mountpoint>/<id>/`. */
export function minionFiles(config: Config): FileClient {
  const saltenv = config.text('minionfs_env');
  const mountpoint = (config.optionalText('minionfs_mountpoint') ?? '').replace(/^salt:\/\/\/*/, '');
  const folder = join(config.text('cachedir'), 'minions');
  const [allowed, barred] = [config.texts('minionfs_whitelist'), config.texts('minionfs_blacklist')];
  const isServed = (id: string): boolean => (allowed.length === 0 || fitsAny(allowed, id)) && !fitsAny(barred, id);
  const opts = dict({ fileserver_followsymlinks: false, fileserver_ignoresymlinks: true });
  const layers = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((id) => isServed(id) && existsSync(uploadsOf(config, id)))
    .map((id) =>
      mounted(
        posix.join(mountpoint, id),
        saltenv,
        rootsFileClient(new Map([[saltenv, [uploadsOf(config, id)]]]), opts),
      ),
    );
  return { ...layeredFileClient(layers), environments: async () => [saltenv] };
}

function fitsAny(patterns: readonly string[], id: string): boolean {
  return patterns.some(
    (pattern) => matchGlob(pattern, id) || (/^[^*?]/.test(pattern) && compileRegex(pattern).fullmatch(id)),
  );
}

function mounted(at: string, servedEnv: string, files: FileClient): FileClient {
  const within =
    <T>(read: (path: string, saltenv: string) => Promise<T | undefined>) =>
    async (path: string, saltenv: string): Promise<T | undefined> =>
      path.startsWith(`${at}/`) ? read(path.slice(at.length + 1), saltenv) : undefined;
  const listing =
    (list: (saltenv: string) => Promise<string[]>, own: string[] = []) =>
    async (saltenv: string, prefix = ''): Promise<string[]> => {
      const paths = saltenv === servedEnv ? [...own, ...(await list(saltenv)).map((path) => posix.join(at, path))] : [];
      return paths.filter((path) => path.startsWith(prefix));
    };
  const parents = at.split('/').map((_, depth, parts) => parts.slice(0, depth + 1).join('/'));
  return {
    environments: () => files.environments(),
    listFiles: listing((saltenv) => files.listFiles(saltenv)),
    listDirs: listing((saltenv) => files.listDirs(saltenv), parents),
    listEmptyDirs: listing((saltenv) => files.listEmptyDirs(saltenv)),
    listSymlinks: async () => new Map(),
    info: within((path, saltenv) => files.info(path, saltenv)),
    localPath: within((path, saltenv) => files.localPath(path, saltenv)),
    readSource: within((path, saltenv) => files.readSource(path, saltenv)),
  };
}
