import * as fs from 'node:fs';
import { basename, dirname } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../../host/atomic-write.js';
import { permissionsOf } from '../access.js';
import { absolutePath, childOf, expandHome, isDirectory, mustStat, statOf, trimSlashes } from '../paths.js';
import { touchFile } from '../states/presence.js';
import { emptyDirectories } from '../states/tidy.js';
import { copyTree, makeDirectories, movePath, refuseOverlap, removePath, replaceWith } from '../tree.js';
import type { FileFunctions } from './types.js';

export const pathFunctions = {
  readdir: (_, { path }) => ['.', '..', ...fs.readdirSync(absolutePath(path))],
  readlink(_, args) {
    const path = absolutePath(args.path);
    if (!statOf(path, false)?.isSymbolicLink()) throw new SaltError('not-a-link', `${path} is not a symbolic link`);
    return args.canonicalize ? fs.realpathSync.native(path) : fs.readlinkSync(path);
  },
  touch(_, { name, atime, mtime }) {
    touchFile(expandHome(name), atime, mtime);
    return true;
  },
  mkdir(_, { dir_path, ...access }) {
    makeDirectories(expandHome(dir_path), access);
    return true;
  },
  makedirs(_, { path, ...access }) {
    const folder = trimSlashes(expandHome(path.endsWith('/') ? path : dirname(path)));
    if (isDirectory(folder)) return `Directory '${folder}' already exists`;
    makeDirectories(folder, access);
    return null;
  },
  makedirs_perms(_, { name, mode, ...owner }) {
    makeDirectories(expandHome(name), { ...owner, mode: mode ?? 0o755 });
    return null;
  },
  remove(_, args) {
    const path = trimSlashes(absolutePath(args.path));
    const existed = statOf(path, false) !== undefined;
    removePath(path);
    return existed;
  },
  rmdir(_, { path, recurse, verbose, older_than }) {
    const root = trimSlashes(absolutePath(path));
    const deleted = emptyDirectories(root, recurse, older_than);
    for (const folder of deleted) fs.rmdirSync(folder);
    const result = deleted.includes(root);
    return verbose ? { deleted, errors: result ? [] : [[root, 'not empty, or too recent']], result } : result;
  },
  rename(_, { src, dst }) {
    fs.renameSync(absolutePath(src), expandHome(dst));
    return true;
  },
  async move(_, { src, dst, disallow_copy_and_unlink }) {
    const [from, into] = [trimSlashes(absolutePath(src)), absolutePath(dst)];
    const to = isDirectory(into) ? childOf(into, basename(from)) : trimSlashes(into);
    const present = statOf(to, false);
    if (present && (isDirectory(into) || mustStat(from, false).isDirectory()))
      throw new SaltError('in-the-way', `${to} already exists`);
    await movePath(from, to, !disallow_copy_and_unlink);
    return { result: true, comment: `${src} was moved to ${to}` };
  },
  async copy(_, { src, dst, recurse, remove_existing }) {
    const [from, to] = [fs.realpathSync.native(absolutePath(src)), trimSlashes(expandHome(dst))];
    const stats = mustStat(from);
    const isRoot = process.geteuid?.() === 0;
    if (!stats.isDirectory()) {
      await writeFileAtomically(
        to,
        { file: from },
        { mode: permissionsOf(stats), ...(isRoot ? { uid: stats.uid, gid: stats.gid } : {}) },
      );
      return true;
    }
    if (!recurse) throw new SaltError('is-a-directory', `${src} is a directory`, { help: 'set recurse=True' });
    refuseOverlap(from, to);
    makeDirectories(dirname(to));
    await (remove_existing ? replaceWith(to, (draft) => copyTree(from, draft, isRoot)) : copyTree(from, to, isRoot));
    return true;
  },
  link(_, { src, path }) {
    fs.linkSync(absolutePath(src), expandHome(path));
    return true;
  },
  async symlink(_, { src, path: name, force, atomic }) {
    const path = absolutePath(name);
    const present = statOf(path, false);
    if (present?.isSymbolicLink() && fs.readlinkSync(path) === src) return true;
    if (present && (present.isDirectory() || !(force || atomic)))
      throw new SaltError('in-the-way', `${path} already exists`);
    await replaceWith(path, (draft) => fs.symlinkSync(src, draft));
    return true;
  },
} satisfies Partial<FileFunctions>;
