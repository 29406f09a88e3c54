import { p } from '../../params.js';
import * as f from './params.js';

const name = p.string('An absolute path.');
const force = p.bool('Replace whatever is in the way.').default(false);
const backupname = f.text('Move whatever is in the way to this path.');
const parentMode = f.mode('The permissions of directories made by `makedirs`.');

/** The states that make, move and remove names in the file system. */
export const pathStates = {
  directory: {
    doc: 'Keep a directory present, with the given owner and mode.',
    params: {
      name,
      ...f.owner,
      recurse: p
        .any('What to enforce below it, from user, group and mode; also ignore_files, ignore_dirs, silent.')
        .optional(),
      max_depth: p.int('How many levels `recurse` reaches.').unsettable(['']),
      dir_mode: f.mode('The permissions of directories.'),
      mode: f.mode('Another name for `dir_mode`.'),
      file_mode: f.mode('The permissions of files under `recurse`. The default is `dir_mode`.'),
      makedirs: f.makedirs,
      clean: p.bool('Remove what no required file state accounts for.').default(false),
      exclude_pat: p.strings('Do not clean relative paths that match a glob, or a regex after `E@`.').optional(),
      follow_symlinks: p.bool('Set the owner and mode of what links point to.').default(false),
      force,
      backupname,
      allow_symlink: p.bool('Accept a link to a directory.').default(true),
      children_only: p.bool("Leave the directory's own owner and mode alone.").default(false),
    },
  },
  symlink: {
    doc: 'Keep a symbolic link pointing at a target.',
    params: {
      name,
      target: p.string('What the link points to. It need not exist.'),
      force: p.bool('Replace a file that is in the way, or an earlier backup.').default(false),
      backupname,
      makedirs: f.makedirs,
      ...f.owner,
      mode: parentMode,
      atomic: p.bool('Replace a file that is in the way. Links are always repointed in one step.').default(false),
      disallow_copy_and_unlink: p.bool('Fail rather than copy the backup to another file system.').default(false),
      inherit_user_and_group: p.bool("Keep an existing link's owner when none is given.").default(false),
      follow_symlinks: p.bool('Has no effect: the link itself is always what is examined.').default(true),
    },
  },
  hardlink: {
    doc: 'Keep a hard link to a file.',
    params: {
      name,
      target: p.string('The existing file.'),
      force,
      makedirs: f.makedirs,
      ...f.owner,
      dir_mode: parentMode,
    },
  },
  absent: { doc: 'Remove a file, a link or a whole directory.', params: { name } },
  exists: { doc: 'Fail unless a path exists.', params: { name: p.string('The path.') } },
  missing: { doc: 'Fail if a path exists.', params: { name: p.string('The path.') } },
  touch: {
    doc: "Create an empty file, or set a file's times.",
    params: {
      name,
      atime: p.number('The access time, in seconds since 1970. The default is now.').optional(),
      mtime: p.number('The modification time, likewise.').optional(),
      makedirs: f.makedirs,
    },
  },
  copy: {
    doc: 'Copy a file or directory on the minion, unless the copy exists.',
    params: {
      name,
      source: p.string('The path to copy.'),
      force,
      makedirs: f.makedirs,
      preserve: p.bool("Give the copy the source's owner and mode.").default(false),
      ...f.owner,
      mode: f.mode("The copy's permissions. The default is the source's."),
      dir_mode: parentMode,
      subdir: p.bool('When `name` is a directory, copy into it.').default(false),
    },
  },
  rename: {
    doc: 'Move a file or directory, if it is still at its old path.',
    params: { name, source: p.string('The old path.'), force, makedirs: f.makedirs },
  },
  tidied: {
    doc: 'Remove old or large files under a directory.',
    params: {
      name,
      age: p.number('Remove files at least this many days old.').default(0),
      matches: p.strings('Only names that match one of these regexes.').optional(),
      rmdirs: p.bool('Remove matching directories too, once they are empty.').default(false),
      size: p.any('Remove files at least this large, in bytes or as `10m`.').default(0),
      exclude: p.strings('Spare names that match one of these regexes.').optional(),
      full_path_match: p.bool('Match whole paths rather than names.').default(false),
      followlinks: p.bool('Descend into links to directories.').default(false),
      time_comparison: p.string('The time that gives the age: atime, mtime or ctime.').default('atime'),
      age_size_logical_operator: p.string('Whether age OR size is enough, or AND needs both.').default('OR'),
      age_size_only: f.text('Consider only `age` or only `size`.'),
      rmlinks: p.bool('Remove symbolic links too.').default(true),
    },
  },
  pruned: {
    doc: 'Remove an empty directory.',
    params: {
      name,
      recurse: p.bool('Remove the empty directories below it first.').default(false),
      ignore_errors: p.bool('Succeed even if some are not empty.').default(false),
      older_than: p.number('Only directories unchanged for this many days. Implies `ignore_errors`.').optional(),
    },
  },
  mknod: {
    doc: 'Create a named pipe or a device node.',
    params: {
      name,
      ntype: p.choice(['p', 'c', 'b'], 'Pipe, character device or block device.'),
      major: p.int("The device's major number.").default(0),
      minor: p.int("The device's minor number.").default(0),
      ...f.owner,
      mode: { ...f.mode('The permissions.'), fallback: '0600' },
    },
  },
};
