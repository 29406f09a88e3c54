import { dirname, normalize } from 'node:path';
import type { StateContext } from '@salt-ts/catalog/internal';
import { type Dict, isDict, matchesPathPattern, matchGlob, str, type Value } from '@salt-ts/core/internal';
import { childOf, expandHome, isDirectory, isWithin, refuseRoot, trimSlashes, walk } from '../paths.js';

export function canonical(path: string): string {
  return trimSlashes(normalize(expandHome(path)));
}

const treeKey = (root: string): string => `file.recurse:${root}`;

/** Tells later `clean` states which paths under `root` a file.recurse accounts for. */
export function rememberTree({ job }: StateContext, root: string, paths: readonly string[]): void {
  job.memo.set(treeKey(root), [...((job.memo.get(treeKey(root)) as string[] | undefined) ?? []), ...paths]);
}

/** Everything under `root` that `clean` removes, each directory before its content. */
export function findStrays(
  context: StateContext,
  root: string,
  own: readonly string[],
  excluded: readonly string[] | undefined,
): string[] {
  refuseRoot(root);
  if (!isDirectory(root)) return [];
  const present = Array.from(walk(root), ({ path }) => path);
  const spared = present.filter((path) => matchesPathPattern(excluded, path.slice(childOf(root, '').length)));
  const kept = new Set([root]);
  for (const wanted of [...own, ...spared, ...requiredPaths(context, root)]) {
    for (let path = wanted; isWithin(root, path) && !kept.has(path); path = dirname(path)) kept.add(path);
  }
  return present.filter((path) => !kept.has(path));
}

/** Those of `paths` whose directory is not among them. */
export function outermost(paths: readonly string[]): string[] {
  const all = new Set(paths);
  return paths.filter((path) => !all.has(dirname(path)));
}

function requiredPaths({ low, lowstate, job }: StateContext, root: string): string[] {
  const requisites = [low.get('require') ?? []].flat();
  const inside = lowstate.filter((chunk) => chunk.get('state') === 'file' && isWithin(root, pathOf(chunk)));
  return inside
    .filter((chunk) => chunk !== low && requisites.some((requisite) => refersTo(requisite, chunk)))
    .flatMap((chunk) => {
      const path = pathOf(chunk);
      const tree = chunk.get('fun') === 'recurse' ? (job.memo.get(treeKey(path)) as string[] | undefined) : undefined;
      return [path, ...(tree ?? (isDirectory(path) ? Array.from(walk(path), (entry) => entry.path) : []))];
    });
}

function pathOf(chunk: Dict): string {
  return canonical(str(chunk.get('name') ?? ''));
}

function refersTo(requisite: Value, chunk: Dict): boolean {
  return [...(isDict(requisite) ? requisite : [['id', requisite] as const])].some(([kind, pattern]) => {
    const keys = kind === 'sls' ? ['__sls__'] : kind === 'file' || kind === 'id' ? ['__id__', 'name'] : [];
    return keys
      .map((key) => str(chunk.get(key) ?? ''))
      .some((text) => text === str(pattern) || matchGlob(str(pattern), text));
  });
}
