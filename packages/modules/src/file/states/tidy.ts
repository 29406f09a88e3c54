import { readdirSync, rmdirSync, type Stats } from 'node:fs';
import { basename } from 'node:path';
import { pending, phases, refused, settled } from '@salt-ts/catalog/internal';
import { compileRegex, SaltError, str } from '@salt-ts/core/internal';
import { absolutePath, childOf, isDirectory, mustStat, refuseRoot, statOf, trimSlashes, walk } from '../paths.js';
import { parseSize } from '../sizes.js';
import { removePath } from '../tree.js';
import type { FileArgs } from './args.js';

const DAY_MS = 86_400_000;

function criterion(args: FileArgs<'tidied'>): (stats: Stats) => boolean {
  const time = (['atime', 'mtime', 'ctime'] as const).find((one) => one === args.time_comparison.toLowerCase());
  const [operator, only] = [args.age_size_logical_operator.toUpperCase(), args.age_size_only?.toLowerCase()];
  if (!time) throw new SaltError('invalid-argument', '"time_comparison" must be atime, mtime or ctime');
  if (operator !== 'OR' && operator !== 'AND')
    throw new SaltError('invalid-argument', '"age_size_logical_operator" must be OR or AND');
  if (only !== undefined && only !== 'age' && only !== 'size')
    throw new SaltError('invalid-argument', '"age_size_only" must be age or size');
  const size = parseSize(str(args.size ?? 0));
  const now = Date.now();
  const isOld = (stats: Stats): boolean => Math.floor(Math.abs(now - stats[`${time}Ms`]) / DAY_MS) >= args.age;
  const isLarge = (stats: Stats): boolean => (stats.isFile() ? stats.size : 0) >= size;
  // A limit left at 0 is no limit: it must not make every file qualify.
  if (only === 'age' || (only === undefined && size === 0)) return isOld;
  if (only === 'size' || args.age === 0) return isLarge;
  return (stats) => (operator === 'OR' ? isOld(stats) || isLarge(stats) : isOld(stats) && isLarge(stats));
}

/** Adds a directory to `doomed` if all that it holds is doomed already. */
function doomIfEmptied(doomed: Set<string>, folder: string): void {
  if (readdirSync(folder).every((name) => doomed.has(childOf(folder, name)))) doomed.add(folder);
}

export const tidied = phases({
  inspect(_context, args: FileArgs<'tidied'>) {
    const root = trimSlashes(absolutePath(args.name));
    if (!isDirectory(root)) throw new SaltError('not-a-directory', `${root} is not a directory`);
    refuseRoot(root);
    const qualifies = criterion(args);
    const matches = (patterns: readonly string[], path: string): boolean =>
      patterns.some((pattern) => compileRegex(pattern).match(args.full_path_match ? path : basename(path)));
    const doomed = new Set<string>();
    for (const { path, stats } of [...walk(root, { followLinks: args.followlinks })].reverse()) {
      if (!matches(args.matches ?? [''], path) || matches(args.exclude ?? [], path) || !qualifies(stats)) continue;
      if (!stats.isDirectory() && (args.rmlinks || !stats.isSymbolicLink())) doomed.add(path);
      else if (stats.isDirectory() && args.rmdirs) doomIfEmptied(doomed, path);
    }
    return [...doomed];
  },
  plan: ({ name }, removed) =>
    removed.length === 0 ? settled(`${name} is tidy`) : pending(removed, `${name} would be tidied`, { removed }),
  apply(_context, { name }, removed: string[]) {
    for (const path of removed) (statOf(path, false)?.isDirectory() ? rmdirSync : removePath)(path);
    return { result: true, comment: `${name} was tidied`, changes: { removed } };
  },
});

/** The directories that can go, deepest first. */
export function emptyDirectories(root: string, recurse: boolean, olderThanDays = 0): string[] {
  const below = recurse ? [...walk(root)].filter(({ stats }) => stats.isDirectory()).reverse() : [];
  const doomed = new Set<string>();
  for (const { path, stats } of [...below, { path: root, stats: mustStat(root) }]) {
    if (olderThanDays === 0 || Date.now() - stats.mtimeMs >= olderThanDays * DAY_MS) doomIfEmptied(doomed, path);
  }
  return [...doomed];
}

export const pruned = phases({
  inspect(_context, { name, recurse, older_than }: FileArgs<'pruned'>) {
    const root = trimSlashes(absolutePath(name));
    return {
      root,
      exists: isDirectory(root),
      doomed: isDirectory(root) ? emptyDirectories(root, recurse, older_than) : [],
    };
  },
  plan({ ignore_errors, older_than }, { root, exists, doomed }) {
    const result = doomed.includes(root) || ignore_errors || older_than !== undefined;
    if (!exists) return settled(`${root} is already absent`);
    if (doomed.length === 0) return (result ? settled : refused)(`${root} has nothing to prune`);
    return pending({ root, doomed, result }, `${root} would be pruned`, { deleted: root });
  },
  apply(_context, { recurse }, { root, doomed, result }) {
    for (const path of doomed) rmdirSync(path);
    return {
      result,
      comment: `${root} ${result ? 'was pruned' : 'is not empty'}`,
      changes: { deleted: recurse ? doomed.toReversed() : root },
    };
  },
});
