import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { temporaryName, writeFileAtomically } from '../host/atomic-write.js';
import { type Access, applyAccess, permissionsOf, resolveAccess } from './access.js';
import { childOf, isDirectory, isWithin, mustStat, refuseRoot, statOf, trimSlashes } from './paths.js';

// Changes to the shape of the file system. Only a state's `apply`, or a function, may call these.

/** Creates a directory and its missing parents, giving each new one `access`. */
export function makeDirectories(path: string, access: Access = {}): void {
  if (isDirectory(path)) return;
  const { mode } = resolveAccess(access);
  makeDirectories(dirname(path), access);
  try {
    fs.mkdirSync(path, mode);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw error;
    if (!isDirectory(path)) throw new SaltError('not-a-directory', `${path} exists and is not a directory`);
    return;
  }
  applyAccess(path, access);
}

/** Makes sure that `path` has a directory to be in, creating it only if allowed to. */
export function requireParent(path: string, makedirs: boolean, access?: Access): void {
  if (makedirs) makeDirectories(dirname(path), access);
  else if (!isDirectory(dirname(path))) {
    throw new SaltError('no-parent', `the directory ${dirname(path)} does not exist`, { help: 'set makedirs: True' });
  }
}

/** Removes a file, a link or a whole tree, and never what a link points to. */
export function removePath(path: string): void {
  const exact = trimSlashes(path);
  const stats = statOf(exact, false);
  refuseRoot(exact);
  if (stats?.isDirectory()) fs.rmSync(exact, { recursive: true });
  else if (stats) fs.unlinkSync(exact);
}

/** Builds something beside `path`, and only then lets it take the place of whatever is there. */
export async function replaceWith(path: string, build: (draft: string) => void | Promise<void>): Promise<void> {
  const draft = temporaryName(dirname(path));
  try {
    await build(draft);
    renameOver(draft, path);
  } finally {
    removePath(draft);
  }
}

/** A rename in which a directory may replace, or be replaced by, anything. */
function renameOver(from: string, to: string): void {
  const old = statOf(to, false);
  if (!old || !(old.isDirectory() || mustStat(from, false).isDirectory())) return fs.renameSync(from, to);
  refuseRoot(to);
  const aside = temporaryName(dirname(to));
  fs.renameSync(to, aside);
  try {
    fs.renameSync(from, to);
  } catch (error) {
    fs.renameSync(aside, to);
    throw error;
  }
  removePath(aside);
}

/** Refuses a copy or move that would swallow itself, or destroy its own source. */
export function refuseOverlap(from: string, to: string): void {
  const real = (path: string): string =>
    isDirectory(dirname(path)) ? join(fs.realpathSync.native(dirname(path)), basename(path)) : path;
  const [source, target] = [real(from), real(to)];
  if (isWithin(source, target) || isWithin(target, source)) throw new SaltError('overlap', `${from} and ${to} overlap`);
}

/** Moves a path over whatever is at `to`, across file systems too unless `mayCopy` is false. */
export async function movePath(from: string, to: string, mayCopy = true): Promise<void> {
  refuseOverlap(from, to);
  try {
    renameOver(from, to);
  } catch (error) {
    if (errorCode(error) !== 'EXDEV' || !mayCopy) throw error;
    await replaceWith(to, (draft) => copyTree(from, draft, process.geteuid?.() === 0));
    removePath(from);
  }
}

/** Copies a file, link or tree with its modes and times, merging into directories that exist. */
export async function copyTree(from: string, to: string, keepOwner = false): Promise<void> {
  const stats = mustStat(from, false);
  const [uid, gid] = keepOwner ? [stats.uid, stats.gid] : [];
  const mode = permissionsOf(stats);
  if (stats.isSymbolicLink()) await replaceWith(to, (draft) => fs.symlinkSync(fs.readlinkSync(from), draft));
  else if (stats.isFile()) await writeFileAtomically(to, { file: from }, { mode, uid, gid, followLinks: false });
  else if (stats.isDirectory()) {
    makeDirectories(to, { mode: 0o700 });
    for (const name of fs.readdirSync(from)) await copyTree(childOf(from, name), childOf(to, name), keepOwner);
  } else throw new SaltError('special-file', `${from} is a pipe, socket or device, which cannot be copied`);
  applyAccess(to, { user: uid, group: gid, mode }, false);
  fs.lutimesSync(to, stats.atimeMs / 1000, stats.mtimeMs / 1000);
}
