import type { FileClient } from '@salt-ts/catalog/internal';
import { sortedLinks } from './listing.js';

/** Several back ends as one, in the order of `fileserver_backend`: the first that has a file serves it. */
export function layeredFileClient(layers: readonly FileClient[]): FileClient {
  async function union(list: (layer: FileClient) => Promise<string[]>): Promise<string[]> {
    return [...new Set((await Promise.all(layers.map(list))).flat())].sort();
  }

  async function first<T>(read: (layer: FileClient) => Promise<T | undefined>): Promise<T | undefined> {
    for (const layer of layers) {
      const found = await read(layer);
      if (found !== undefined) return found;
    }
    return undefined;
  }

  return {
    environments: () => union((layer) => layer.environments()),
    listFiles: (saltenv, prefix) => union((layer) => layer.listFiles(saltenv, prefix)),
    listDirs: (saltenv, prefix) => union((layer) => layer.listDirs(saltenv, prefix)),
    listEmptyDirs: (saltenv, prefix) => union((layer) => layer.listEmptyDirs(saltenv, prefix)),
    async listSymlinks(saltenv, prefix) {
      const lists = await Promise.all(layers.map((layer) => layer.listSymlinks(saltenv, prefix)));
      return sortedLinks(lists.reverse().flatMap((links) => [...links]));
    },
    info: (path, saltenv) => first((layer) => layer.info(path, saltenv)),
    localPath: (path, saltenv) => first((layer) => layer.localPath(path, saltenv)),
    readSource: (path, saltenv) => first((layer) => layer.readSource(path, saltenv)),
  };
}

/** A client for files that must first be fetched. `open` gives the client of one environment. */
export function deferredFileClient(
  environments: FileClient['environments'],
  open: (saltenv: string) => Promise<FileClient>,
): FileClient {
  const opened = new Map<string, Promise<FileClient>>();
  const of = (saltenv: string): Promise<FileClient> => {
    const client = opened.get(saltenv) ?? open(saltenv);
    opened.set(saltenv, client);
    return client;
  };
  return {
    environments,
    listFiles: async (saltenv, prefix) => (await of(saltenv)).listFiles(saltenv, prefix),
    listDirs: async (saltenv, prefix) => (await of(saltenv)).listDirs(saltenv, prefix),
    listEmptyDirs: async (saltenv, prefix) => (await of(saltenv)).listEmptyDirs(saltenv, prefix),
    listSymlinks: async (saltenv, prefix) => (await of(saltenv)).listSymlinks(saltenv, prefix),
    info: async (path, saltenv) => (await of(saltenv)).info(path, saltenv),
    localPath: async (path, saltenv) => (await of(saltenv)).localPath(path, saltenv),
    readSource: async (path, saltenv) => (await of(saltenv)).readSource(path, saltenv),
  };
}
