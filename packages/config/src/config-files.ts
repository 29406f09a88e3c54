import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { decodeSource, type Dict, errorCode, isDict, matchGlob, messageOf } from '@salt-ts/core/internal';
import { SaltError, type Source, str, updateDict, type Value } from '@salt-ts/core/internal';
import { loadYaml } from '@salt-ts/renderer/internal';

export interface ConfigFile {
  readonly source: Source;
  readonly settings: Dict;
}

/** One YAML file of settings, or undefined when there is none. */
export function readConfigFile(path: string): ConfigFile | undefined {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return undefined;
    const help = errorCode(error) === 'EACCES' ? 'run as its owner, or name another folder with -c' : undefined;
    throw new SaltError('bad-config', `cannot read ${path}: ${messageOf(error)}`, { help });
  }
  const source = decodeSource(path, bytes);
  const settings = loadYaml(source) ?? new Map();
  if (isDict(settings)) return { source, settings };
  throw new SaltError('bad-config', 'a config file must hold "key: value" lines', {
    span: { source, start: 0, end: 1 },
  });
}

/**
 * The main file, its default includes, then its own includes. As in Salt, an include replaces whole keys of the file
 * that names it, while files that are included side by side are merged at every depth, lists too.
 */
export function readConfigFiles(mainPath: string, defaultInclude: Value): { files: ConfigFile[]; written: Dict } {
  const seen = new Set([mainPath]);
  const main = readConfigFile(mainPath);
  const files = main ? [main] : [];
  const included = (patterns: Value | undefined, from: string): Dict => {
    const merged: Dict = new Map();
    const paths = (Array.isArray(patterns) ? patterns : patterns ? [patterns] : []).flatMap((pattern) =>
      expand(resolve(dirname(from), str(pattern).replace(/^~(?=\/)/, homedir))),
    );
    for (const path of paths) {
      const file = seen.has(path) ? undefined : readConfigFile(path);
      seen.add(path);
      if (!file) continue;
      files.push(file);
      const settings = new Map([...file.settings, ...included(file.settings.get('include'), path)]);
      updateDict(merged, settings, { mergeLists: true });
    }
    return merged;
  };
  const layers: Dict[] = [
    main?.settings ?? new Map(),
    included(main?.settings.get('default_include') ?? defaultInclude, mainPath),
    included(main?.settings.get('include'), mainPath),
  ];
  const written: Dict = new Map(layers.flatMap((layer) => [...layer]));
  // The entries that a minion saves in minion.d must not hide those that an operator wrote elsewhere.
  for (const key of ['schedule', 'beacons'].filter((one) => isDict(written.get(one)))) {
    const tables = layers.map((layer) => layer.get(key)).filter(isDict);
    written.set(key, new Map(tables.flatMap((table) => [...table])));
  }
  return { files, written };
}

function expand(pattern: string): string[] {
  let paths = ['/'];
  for (const part of pattern.split('/').filter(Boolean)) {
    paths = paths.flatMap((folder) =>
      (/[*?[]/.test(part) ? namesIn(folder, part) : [part]).map((n) => join(folder, n)),
    );
  }
  return paths;
}

function namesIn(folder: string, glob: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => glob.startsWith('.') || !name.startsWith('.'));
    return names.filter((name) => matchGlob(glob, name)).sort();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return [];
    throw new SaltError('bad-config', `cannot list ${folder}: ${messageOf(error)}`);
  }
}
