import type { FileClient } from '@salt-ts/catalog/internal';
import { tidyPath } from './paths.js';

/** Serves `files` under the folder `mountpoint`. */
export function mounted(mountpoint: string, files: FileClient): FileClient {
  const at = tidyPath(mountpoint.replace(/^salt:\/\//, ''));
  if (at === '') return files;
  const below = (path: string): string | undefined =>
    path.startsWith(`${at}/`) ? path.slice(at.length + 1) : undefined;
  /** The part of a listing's prefix that lies below the mountpoint. Undefined when it leads elsewhere. */
  const narrowed = (prefix = ''): string | undefined =>
    at.startsWith(tidyPath(prefix)) ? '' : below(tidyPath(prefix));
  const one =
    <T>(read: (path: string, saltenv: string) => Promise<T | undefined>) =>
    async (path: string, saltenv: string): Promise<T | undefined> => {
      const inner = below(path.replace(/^(\.\/)+/, ''));
      return inner === undefined ? undefined : read(inner, saltenv);
    };
  const listing =
    (kind: 'listFiles' | 'listDirs' | 'listEmptyDirs') =>
    async (saltenv: string, prefix?: string): Promise<string[]> => {
      const inner = narrowed(prefix);
      return inner === undefined ? [] : (await files[kind](saltenv, inner)).map((path) => `${at}/${path}`);
    };
  const parents = at.split('/').map((_, depth, parts) => parts.slice(0, depth + 1).join('/'));
  return {
    environments: () => files.environments(),
    listFiles: listing('listFiles'),
    async listDirs(saltenv, prefix = '') {
      const own = (await files.environments()).includes(saltenv) ? parents : [];
      return [...own.filter((path) => path.startsWith(prefix)), ...(await listing('listDirs')(saltenv, prefix))];
    },
    listEmptyDirs: listing('listEmptyDirs'),
    async listSymlinks(saltenv, prefix) {
      const inner = narrowed(prefix);
      const links = inner === undefined ? [] : [...(await files.listSymlinks(saltenv, inner))];
      return new Map(links.map(([path, target]) => [`${at}/${path}`, target]));
    },
    info: one((path, saltenv) => files.info(path, saltenv)),
    localPath: one((path, saltenv) => files.localPath(path, saltenv)),
    readSource: one((path, saltenv) => files.readSource(path, saltenv)),
  };
}
