import { resolve } from 'node:path';
import type { Dict } from '@salt-ts/core/internal';

/** A list of folders for the environment `base`, or each environment with its list. The first folder that has a file wins. */
export type PlainRoots = readonly string[] | { readonly [saltenv: string]: readonly string[] };

/** As the setting `file_roots` or `pillar_roots`. */
export function rootsSetting(roots: PlainRoots): Dict {
  const named = Object.entries(Symbol.iterator in roots ? { base: roots as readonly string[] } : roots);
  return new Map(named.map(([saltenv, folders]) => [saltenv, folders.map((folder) => resolve(folder))]));
}
