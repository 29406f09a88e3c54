import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { type Dict, hasWildcard, isDict, matchGlob, SaltError, str, typeName } from '@salt-ts/core/internal';
import { isSafePath } from './paths.js';

/** Folders by environment. Earlier folders hide the files of later ones. */
export type Roots = ReadonlyMap<string, readonly string[]>;

/** As an environment it serves every name that has no roots of its own. In a folder it stands for that name. */
export const ANY_ENVIRONMENT = '__env__';

/** The `file_roots` or `pillar_roots` option, with its globs expanded. */
export function readRoots(opts: Dict, key: 'file_roots' | 'pillar_roots'): Map<string, string[]> {
  const configured = opts.get(key) ?? new Map();
  const refuse = (problem: string): SaltError =>
    new SaltError('bad-config', `${key} ${problem}`, { help: `write ${key}: {base: [/a/folder]}` });
  if (!isDict(configured)) throw refuse(`must be a dict, not a ${typeName(configured)}`);
  const roots = new Map<string, string[]>();
  for (const [saltenv, value] of configured) {
    const folders = Array.isArray(value) ? value : value === null ? [] : [value];
    if (!folders.every((folder) => typeof folder === 'string')) {
      throw refuse(`needs a list of folders for "${str(saltenv)}"`);
    }
    roots.set(str(saltenv), folders.flatMap(expandGlob));
  }
  return roots;
}

/** The folders that serve one environment. */
export function foldersOf(roots: Roots, saltenv: string): readonly string[] {
  const own = roots.get(saltenv);
  if (!own && (saltenv === '' || !isSafePath(saltenv))) return [];
  const folders = own ?? roots.get(ANY_ENVIRONMENT) ?? [];
  return folders.map((folder) => folder.replaceAll(ANY_ENVIRONMENT, () => saltenv));
}

export function expandGlob(pattern: string): string[] {
  const absolute = path.resolve(pattern);
  if (!hasWildcard(pattern) || existsSync(absolute)) return [absolute];
  const { root } = path.parse(absolute);
  let found = [root];
  for (const part of absolute.slice(root.length).split(path.sep)) {
    found = found.flatMap((folder) => namesLike(folder, part).map((name) => path.join(folder, name)));
  }
  return found;
}

function namesLike(folder: string, part: string): string[] {
  if (!hasWildcard(part)) return [part];
  try {
    const visible = readdirSync(folder).filter((name) => part.startsWith('.') || !name.startsWith('.'));
    return visible.filter((name) => matchGlob(part, name)).sort();
  } catch {
    return [];
  }
}
