import type { Stats } from 'node:fs';
import { dirname, resolve } from 'node:path';
import {
  type Outcome,
  pending,
  phases,
  type Plan,
  refused,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, SaltError, str, toValue, truthy } from '@salt-ts/core/internal';
import { type Access, type AccessChanges, accessChanges, applyAccess, isEmpty, resolveAccess } from '../access.js';
import { absolutePath, isDirectory, statOf, trimSlashes, walk } from '../paths.js';
import { makeDirectories, movePath, removePath } from '../tree.js';
import type { FileArgs } from './args.js';
import { canonical, findStrays, outermost } from './clean.js';

type Args = FileArgs<'directory'>;

const RECURSE_WORDS = ['user', 'group', 'mode', 'ignore_files', 'ignore_dirs', 'silent'];

interface Correction {
  readonly path: string;
  readonly access: Access;
  readonly changes: AccessChanges;
}

interface Facts {
  readonly path: string;
  readonly exists: boolean;
  /** What stands where the directory should. */
  readonly obstacle?: 'File' | 'Symlink' | undefined;
  readonly backup?: { readonly path: string; readonly taken: boolean } | undefined;
  readonly corrections: readonly Correction[];
  readonly strays: readonly string[];
}

function ownAccess({ user, group, dir_mode, mode }: Args): Access {
  return { user, group, mode: dir_mode ?? mode };
}

function recurseWords({ recurse }: Args): string[] {
  if (!truthy(recurse)) return [];
  const words = Array.isArray(recurse) ? recurse.map(str) : [''];
  if (words.some((word) => !RECURSE_WORDS.includes(word))) {
    throw new SaltError('invalid-argument', `"recurse" must be a list drawn from ${RECURSE_WORDS.join(', ')}`);
  }
  if (words.includes('ignore_files') && words.includes('ignore_dirs')) {
    throw new SaltError('conflicting-arguments', '"recurse" cannot ignore both files and directories');
  }
  return words;
}

function inspect(context: StateContext, args: Args): Facts {
  const path = trimSlashes(absolutePath(args.name));
  const words = recurseWords(args);
  if (args.clean && args.max_depth !== undefined)
    throw new SaltError('conflicting-arguments', 'give only one of clean, max_depth');
  const [own, resolved] = [statOf(path, false), statOf(path)];
  if (!own) return { path, exists: false, corrections: [], strays: [] };
  if (!resolved?.isDirectory() || (own.isSymbolicLink() && !args.allow_symlink)) {
    const aside = args.backupname === null ? undefined : resolve(dirname(path), args.backupname);
    const backup = aside === undefined ? undefined : { path: aside, taken: statOf(aside, false) !== undefined };
    const obstacle = own.isSymbolicLink() && !resolved?.isFile() ? 'Symlink' : 'File';
    return { path, exists: false, obstacle, backup, corrections: [], strays: [] };
  }
  const strays = args.clean ? findStrays(context, canonical(path), [], args.exclude_pat) : [];
  const doomed = new Set(strays);
  const corrections = findCorrections(path, own, args, words).filter((one) => !doomed.has(one.path));
  return { path, exists: true, corrections, strays };
}

function findCorrections(root: string, own: Stats, args: Args, words: readonly string[]): Correction[] {
  const corrections: Correction[] = [];
  const examine = (path: string, stats: Stats | undefined, access: Access): void => {
    const changes = stats ? accessChanges(stats, access) : {};
    if (!isEmpty(changes)) corrections.push({ path, access, changes });
  };
  const followed = (path: string, stats: Stats): Stats | undefined =>
    args.follow_symlinks && stats.isSymbolicLink() ? statOf(path) : stats;
  const { user, group, mode } = ownAccess(args);
  if (!args.children_only) examine(root, followed(root, own), { user, group, mode });
  if (words.length === 0) return corrections;
  const owner = { user: words.includes('user') ? user : null, group: words.includes('group') ? group : null };
  const forDirectories = { ...owner, mode: words.includes('mode') ? mode : null };
  const forFiles = { ...owner, mode: words.includes('mode') ? (args.file_mode ?? mode) : null };
  for (const entry of walk(root, { maxDepth: args.max_depth })) {
    const stats = followed(entry.path, entry.stats);
    if (words.includes(stats?.isDirectory() ? 'ignore_dirs' : 'ignore_files')) continue;
    examine(entry.path, stats, stats?.isDirectory() ? forDirectories : forFiles);
  }
  return corrections;
}

function changesByPath({ path, exists, corrections, strays }: Facts): Dict {
  const changes: Dict = new Map();
  if (!exists) changes.set(path, dict({ directory: 'new' }));
  for (const correction of corrections) changes.set(correction.path, dict(correction.changes));
  for (const stray of strays) changes.set(stray, dict({ removed: 'Removed due to clean' }));
  return changes;
}

function plan({ force }: Args, facts: Facts): Plan<Facts> {
  const { path, obstacle, backup } = facts;
  if (backup?.taken && !force) return refused(`${path} is in the way, and ${backup.path} exists too; set force: True`);
  if (obstacle && !backup && !force) return refused(`${path} exists and is not a directory; set force or backupname`);
  const changes = changesByPath(facts);
  if (changes.size === 0) return settled(`${path} is already as declared`);
  const preface = backup
    ? { backup: `${path} would be renamed to ${backup.path}` }
    : { forced: obstacle && `${obstacle} would be forcibly replaced` };
  return pending(
    facts,
    `${path} would be ${facts.exists ? 'updated' : 'created'}`,
    new Map([...dict(preface), ...changes]),
  );
}

async function apply(_context: StateContext, args: Args, facts: Facts): Promise<Outcome> {
  const { path, exists, obstacle, backup } = facts;
  resolveAccess(ownAccess(args));
  if (!exists && !args.makedirs && !isDirectory(dirname(path))) {
    // Salt's failure still lists the directory that it set out to make.
    return {
      result: false,
      comment: `the directory ${dirname(path)} does not exist (set makedirs: True)`,
      changes: changesByPath(facts),
    };
  }
  const summary: Record<string, Data> = {};
  if (backup) await movePath(path, backup.path);
  else if (obstacle) {
    removePath(path);
    summary.forced = `${obstacle} was forcibly replaced`;
  }
  if (!exists) makeDirectories(path, ownAccess(args));
  for (const correction of facts.corrections) {
    // A busy directory may have lost the entry since it was inspected.
    if (statOf(correction.path, false))
      Object.assign(summary, applyAccess(correction.path, correction.access, args.follow_symlinks));
  }
  const removed = outermost(facts.strays);
  for (const stray of removed) removePath(stray);
  if (removed.length > 0) summary.removed = removed;
  const changes =
    exists && recurseWords(args).includes('silent') ? dict({ recursion: 'Changes silenced' }) : changesByPath(facts);
  for (const [key, value] of Object.entries(summary)) changes.set(key, toValue(value));
  return { result: true, comment: `${path} was ${exists ? 'updated' : 'created'}`, changes };
}

export const directory = phases({ inspect, plan, apply });
