import { lstatSync, readdirSync, realpathSync, type Stats, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { lookupUser } from '../host/accounts.js';

/** Expands a leading `~` or `~user`. */
export function expandHome(path: string): string {
  if (!path.startsWith('~')) return path;
  return path.replace(/^~([^/]*)/, (whole, user: string) =>
    user === '' ? homedir() : (lookupUser(user)?.home ?? whole),
  );
}

export function absolutePath(path: string): string {
  const expanded = expandHome(path);
  if (!expanded.startsWith('/')) throw new SaltError('relative-path', `"${path}" is not an absolute path`);
  if (expanded.includes('\0')) throw new SaltError('bad-path', 'a path cannot hold a NUL character');
  return expanded;
}

/** Drops trailing slashes, with which a link would stand for its target. */
export function trimSlashes(path: string): string {
  return path.endsWith('/') ? path.replace(/(?<=.)\/+$/, '') : path;
}

export function childOf(folder: string, name: string): string {
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export function isWithin(folder: string, path: string): boolean {
  return path === folder || path.startsWith(childOf(folder, ''));
}

/** What is at a path, if anything. A link is followed unless `follow` is false. */
export function statOf(path: string, follow = true): Stats | undefined {
  try {
    return (follow ? statSync : lstatSync)(path, { throwIfNoEntry: false });
  } catch (error) {
    if (errorCode(error) === 'ENOTDIR' || errorCode(error) === 'ELOOP') return undefined;
    throw error;
  }
}

export function isDirectory(path: string): boolean {
  return statOf(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

export function mustStat(path: string, follow = true): Stats {
  const stats = statOf(path, follow);
  if (!stats) throw new SaltError('not-found', `${path} does not exist`);
  return stats;
}

/** A path that a template left half empty, such as `/{{ nothing }}`, must never empty the machine. */
export function refuseRoot(path: string): void {
  if (statOf(path, false)?.isDirectory() && realpathSync.native(path) === '/') {
    throw new SaltError('root-directory', `${path} is the root directory, which is never removed or emptied`);
  }
}

export interface Entry {
  readonly path: string;
  /** Of the entry itself, even when it is a link. */
  readonly stats: Stats;
  /** 1 for a direct child. */
  readonly depth: number;
}

export interface WalkOptions {
  readonly maxDepth?: number | undefined;
  readonly followLinks?: boolean | undefined;
}

/** Everything below a directory, in sorted order, each directory before its content. */
export function* walk(root: string, { maxDepth = Infinity, followLinks = false }: WalkOptions = {}): Generator<Entry> {
  function* below(folder: string, depth: number, ancestors: readonly string[]): Generator<Entry> {
    const real = followLinks ? realpathSync.native(folder) : folder;
    if (depth > maxDepth || ancestors.includes(real)) return;
    for (const name of readdirSync(folder).sort()) {
      const path = childOf(folder, name);
      const stats = statOf(path, false);
      if (!stats) continue;
      yield { path, stats, depth };
      if (followLinks ? isDirectory(path) : stats.isDirectory()) yield* below(path, depth + 1, [...ancestors, real]);
    }
  }
  yield* below(root, 1, []);
}
