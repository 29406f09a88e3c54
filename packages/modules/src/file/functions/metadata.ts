import { accessSync, constants, realpathSync, type Stats, statfsSync } from 'node:fs';
import { type Data, float, SaltError } from '@salt-ts/core/internal';
import { resolveLinks } from '../../host/atomic-write.js';
import { mustRun, runProgram } from '../../host/run.js';
import { type Access, applyAccess, formatMode, gidOf, groupName, permissionsOf, uidOf, userName } from '../access.js';
import { readFlags } from '../chattr.js';
import { digestOf } from '../content.js';
import { globPaths } from '../globs.js';
import { expandHome, isDirectory, isFile, mustStat, statOf, walk } from '../paths.js';
import type { FileFunctions } from './types.js';

const ACCESS_MODES = { f: constants.F_OK, r: constants.R_OK, w: constants.W_OK, x: constants.X_OK };
const TYPES = new Map([
  [constants.S_IFREG, 'file'],
  [constants.S_IFDIR, 'dir'],
  [constants.S_IFLNK, 'link'],
  [constants.S_IFCHR, 'char'],
  [constants.S_IFBLK, 'block'],
  [constants.S_IFIFO, 'pipe'],
  [constants.S_IFSOCK, 'socket'],
]);

export function typeOf({ mode }: Stats): string {
  return TYPES.get(mode & constants.S_IFMT) ?? 'file';
}

/** A link that dangles is described itself. */
function described({ path, follow_symlinks }: { path: string; follow_symlinks: boolean }): Stats {
  return statOf(expandHome(path), follow_symlinks) ?? mustStat(expandHome(path), false);
}

const seconds = (milliseconds: number): Data => float(milliseconds / 1000);

function changeOwner({ path, ...owner }: Access & { path: string }, follow: boolean): null {
  applyAccess(expandHome(path), owner, follow);
  return null;
}

export const metadataFunctions = {
  file_exists: (_, { path }) => isFile(expandHome(path)),
  directory_exists: (_, { path }) => isDirectory(expandHome(path)),
  is_link: (_, { path }) => statOf(expandHome(path), false)?.isSymbolicLink() ?? false,
  is_hardlink: (_, { path }) => (statOf(expandHome(path), false)?.nlink ?? 0) > 1,
  is_fifo: (_, { name }) => statOf(expandHome(name))?.isFIFO() ?? false,
  is_chrdev: (_, { name }) => statOf(expandHome(name))?.isCharacterDevice() ?? false,
  is_blkdev: (_, { name }) => statOf(expandHome(name))?.isBlockDevice() ?? false,
  path_exists_glob: (_, { path }) => globPaths(expandHome(path)).length > 0,
  access(_, { path, mode }) {
    try {
      accessSync(expandHome(path), ACCESS_MODES[mode]);
      return true;
    } catch {
      return false;
    }
  },
  async stats(_, args) {
    const path = expandHome(args.path);
    const stats = described(args);
    const { ino: inode, uid, gid, size } = stats;
    return {
      inode,
      uid,
      gid,
      group: groupName(gid),
      user: userName(uid),
      atime: seconds(stats.atimeMs),
      mtime: seconds(stats.mtimeMs),
      ctime: seconds(stats.ctimeMs),
      size,
      mode: formatMode(permissionsOf(stats)),
      sum: args.hash_type === null ? undefined : await digestOf({ file: path }, args.hash_type),
      type: typeOf(stats),
      target: statOf(path) ? realpathSync.native(path) : resolveLinks(path),
    };
  },
  lstat(_, { path }) {
    const stats = statOf(expandHome(path), false);
    if (!stats) return {};
    const { gid: st_gid, mode: st_mode, nlink: st_nlink, size: st_size, uid: st_uid } = stats;
    return {
      st_atime: seconds(stats.atimeMs),
      st_ctime: seconds(stats.ctimeMs),
      st_gid,
      st_mode,
      st_mtime: seconds(stats.mtimeMs),
      st_nlink,
      st_size,
      st_uid,
    };
  },
  async statvfs(_, args) {
    const path = expandHome(args.path);
    const {
      bavail: f_bavail,
      bfree: f_bfree,
      blocks: f_blocks,
      bsize: f_bsize,
      ffree,
      files: f_files,
    } = statfsSync(path);
    const [f_frsize, f_namemax] = (await mustRun(['stat', '-f', '-c', '%S %l', '--', path])).split(' ').map(Number);
    return { f_bavail, f_bfree, f_blocks, f_bsize, f_favail: ffree, f_ffree: ffree, f_files, f_frsize, f_namemax };
  },
  diskusage(_, args) {
    const path = expandHome(args.path);
    if (!isDirectory(path)) return statOf(path)?.size ?? 0;
    const files = [...walk(path)].filter(({ stats }) => stats.isFile());
    return [...new Map(files.map(({ stats }) => [stats.ino, stats.size])).values()].reduce(
      (sum, size) => sum + size,
      0,
    );
  },
  get_mode: (_, args) => formatMode(permissionsOf(described(args))),
  get_user: (_, args) => userName(described(args).uid),
  get_group: (_, args) => groupName(described(args).gid),
  get_uid: (_, args) => described(args).uid,
  get_gid: (_, args) => described(args).gid,
  uid_to_user: (_, { uid }) => userName(uid),
  gid_to_group: (_, { gid }) => groupName(gid),
  user_to_uid: (_, { user }) => (user === null ? '' : (uidOf(user) ?? '')),
  group_to_gid: (_, { group }) => (group === null ? '' : (gidOf(group) ?? '')),
  async get_selinux_context(_, { path }) {
    const { code, stdout } = await runProgram(['stat', '-c', '%C', '--', expandHome(path)]);
    return code === 0 ? stdout.trim() : `No selinux context information is available for ${path}`;
  },
  lsattr: async (_, { path }) => new Map([[path, (await readFlags(expandHome(path))).split('')]]),
  set_mode(_, { path, mode }) {
    if (mode === null) throw new SaltError('missing-argument', 'file.set_mode needs "mode"');
    applyAccess(expandHome(path), { mode });
    return formatMode(mode);
  },
  chown: (_, args) => changeOwner(args, true),
  chgrp: (_, args) => changeOwner(args, true),
  lchown: (_, args) => changeOwner(args, false),
} satisfies Partial<FileFunctions>;
