import { createReadStream, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import type { FileClient, FileInfo } from '@salt-ts/catalog/internal';
import { decodeSource, type Dict, SaltError, type Source } from '@salt-ts/core/internal';
import { absentOrThrow, type Listing, listUnder, sortedLinks } from './listing.js';
import { isInside, joinUnder, tidyPath } from './paths.js';
import { foldersOf, type Roots } from './roots.js';
import { type ServingRules, servingRules } from './serving-rules.js';

const MAX_SOURCE_MIB = 64;
/** A file changed this recently could change again within one tick of its file system's clock. */
export const SETTLING_MS = 2500;

/** Serves folders of this machine. Every answer is read afresh, since a state may write into a file root. */
export function rootsFileClient(roots: Roots, opts: Dict): FileClient {
  const rules = servingRules(opts);
  const sources = new Map<string, { stamp: string; source: Source }>();
  const find = (path: string, saltenv: string): Found | undefined => findFile(foldersOf(roots, saltenv), path, rules);

  const walks = new Map<string, Promise<Listing>>();

  /** Lists that are asked for in the same moment share a walk. */
  function list(saltenv: string, prefix = ''): Promise<Listing> {
    const key = `${saltenv}\0${prefix}`;
    const walk = walks.get(key) ?? listUnder(foldersOf(roots, saltenv), prefix, rules);
    walks.set(key, walk);
    queueMicrotask(() => walks.delete(key));
    return walk;
  }

  return {
    environments: async () => [...roots.keys()].sort(),
    listFiles: async (saltenv, prefix) => [...(await list(saltenv, prefix)).files].sort(),
    listDirs: async (saltenv, prefix) => [...(await list(saltenv, prefix)).dirs].sort(),
    listEmptyDirs: async (saltenv, prefix) => [...(await list(saltenv, prefix)).emptyDirs].sort(),
    listSymlinks: async (saltenv, prefix) => sortedLinks((await list(saltenv, prefix)).links),
    async info(path, saltenv) {
      const found = find(path, saltenv);
      return found && describe(found);
    },
    localPath: async (path, saltenv) => find(path, saltenv)?.file,
    async readSource(path, saltenv) {
      const found = find(path, saltenv);
      if (!found) return undefined;
      const { ino, size, ctimeMs } = found.stats;
      const stamp = `${ino} ${size} ${ctimeMs}`;
      const kept = sources.get(found.file);
      if (kept?.stamp === stamp) return kept.source;
      const source = readText(found);
      if (source && Date.now() - ctimeMs > SETTLING_MS) sources.set(found.file, { stamp, source });
      return source;
    },
  };
}

interface Found {
  readonly file: string;
  readonly stats: Stats;
}

// Synchronous, because a trip through the thread pool costs several times what the call does.
function findFile(folders: readonly string[], path: string, rules: ServingRules): Found | undefined {
  for (const folder of folders) {
    const file = joinUnder(folder, path);
    if (file === undefined) return undefined;
    try {
      const stats = statSync(file, { throwIfNoEntry: false });
      if (!stats?.isFile() || rules.isIgnored(file) || rules.isIgnored(tidyPath(path))) continue;
      if (rules.followLinks || isInside(realpathSync(folder), realpathSync(file))) return { file, stats };
    } catch (error) {
      absentOrThrow(error, file);
    }
  }
  return undefined;
}

function readText({ file, stats }: Found): Source | undefined {
  if (stats.size > MAX_SOURCE_MIB * 2 ** 20) {
    throw new SaltError(
      'file-too-large',
      `${file} is over ${MAX_SOURCE_MIB} MiB, the limit for a file that is rendered`,
    );
  }
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    return absentOrThrow(error, file);
  }
  return decodeSource(file, bytes);
}

async function describe({ file, stats: { size, mode } }: Found): Promise<FileInfo | undefined> {
  const hash = (await import('node:crypto')).createHash('sha256');
  try {
    if (size <= 2 ** 18) hash.update(readFileSync(file));
    else for await (const piece of createReadStream(file, { highWaterMark: 2 ** 20 })) hash.update(piece as Uint8Array);
  } catch (error) {
    return absentOrThrow(error, file);
  }
  return { sha256: hash.digest('hex'), size, mode: mode & 0o7777 };
}
