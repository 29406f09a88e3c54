import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { decodeSource, type Dict, errorCode, isDict, matchGlob, messageOf } from '@salt-ts/core/internal';
import { SaltError, type Source, str, type Value } from '@salt-ts/core/internal';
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

/** The main file, its default includes, then its own includes: each overrides those before it. */
export function readConfigFiles(mainPath: string, defaultInclude: Value): ConfigFile[] {
  const seen = new Set([mainPath]);
  const included = (patterns: Value | undefined, from: string): ConfigFile[] =>
    (Array.isArray(patterns) ? patterns : patterns ? [patterns] : [])
      .flatMap((pattern) => expand(resolve(dirname(from), str(pattern).replace(/^~(?=\/)/, homedir))))
      .flatMap((path) => {
        const file = seen.has(path) ? undefined : readConfigFile(path);
        seen.add(path);
        return file ? [file, ...included(file.settings.get('include'), path)] : [];
      });
  const main = readConfigFile(mainPath);
  return [
    ...(main ? [main] : []),
    ...included(main?.settings.get('default_include') ?? defaultInclude, mainPath),
    ...included(main?.settings.get('include'), mainPath),
  ];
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
