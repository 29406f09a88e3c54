import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as e from './file-edit-params.js';
import * as f from './params.js';

const path = p.string('The path.');
const follow = p.bool('Describe what a link points to.').default(true);
const onePath = { path };
const linkable = { path, follow_symlinks: follow };
const form = p.string('The hash, such as md5 or sha256.').default('sha256');
const fromTo = { src: p.string('The existing path.'), dst: p.string('The new path.') };
const lines = { path, lines: p.rest('The lines.'), args: p.any('The lines, as a list.').optional() };
const newDirectory = { ...f.owner, mode: f.mode('The permissions.') };
const dryRun = p.bool('Only tell what would change.').default(false);
const saltenv = p.string('The environment of salt:// URLs.').default('base');
const backup = { path, backup_id: p.int('Its number in `file.list_backups`.') };

/** The functions that only look. */
const reading = {
  file_exists: { doc: 'Tell whether a path is a file.', params: onePath, light: true },
  directory_exists: { doc: 'Tell whether a path is a directory.', params: onePath, light: true },
  is_link: { doc: 'Tell whether a path is a symbolic link.', params: onePath, light: true },
  is_hardlink: { doc: 'Tell whether a file has several names.', params: onePath, light: true },
  is_fifo: { doc: 'Tell whether a path is a named pipe.', params: { name: path }, light: true },
  is_chrdev: { doc: 'Tell whether a path is a character device.', params: { name: path }, light: true },
  is_blkdev: { doc: 'Tell whether a path is a block device.', params: { name: path }, light: true },
  path_exists_glob: { doc: 'Tell whether any path matches a glob.', params: onePath },
  access: {
    doc: 'Tell whether a path may be used.',
    params: { path, mode: p.choice(['f', 'r', 'w', 'x'], 'Exists, read, write or execute.') },
  },
  stats: {
    doc: 'Describe a path: its type, owner, mode, size and times.',
    params: { path, hash_type: f.text('Add a checksum of this kind.'), follow_symlinks: follow },
  },
  lstat: { doc: 'Give the fields of lstat(2), or nothing for a missing path.', params: onePath },
  statvfs: { doc: 'Describe the file system that holds a path.', params: onePath },
  diskusage: { doc: 'Add up the sizes of the files under a path.', params: onePath },
  get_mode: { doc: "Give a path's permissions, such as `0644`.", params: linkable },
  get_user: { doc: "Name a path's owner.", params: linkable },
  get_group: { doc: "Name a path's group.", params: linkable },
  get_uid: { doc: "Give the uid of a path's owner.", params: linkable },
  get_gid: { doc: "Give the gid of a path's group.", params: linkable },
  uid_to_user: { doc: 'Name the user with a uid.', params: { uid: p.int('The uid.') } },
  gid_to_group: { doc: 'Name the group with a gid.', params: { gid: p.int('The gid.') } },
  user_to_uid: { doc: "Give a user's uid, or empty text.", params: { user: f.owner.user } },
  group_to_gid: { doc: "Give a group's gid, or empty text.", params: { group: f.owner.group } },
  get_selinux_context: { doc: "Give a path's SELinux label.", params: onePath },
  lsattr: { doc: "List a file's chattr flags.", params: onePath },
  read: { doc: "Give a file's content.", params: { path, binary: p.bool('As bytes.').default(false) } },
  seek_read: {
    doc: 'Give some bytes of a file.',
    params: { path, size: p.int('How many.'), offset: p.int('From where.') },
  },
  readdir: { doc: 'List a directory, with `.` and `..`.', params: onePath },
  readlink: {
    doc: 'Tell where a link points.',
    params: { path, canonicalize: p.bool('Follow the whole chain.').default(false) },
  },
  get_hash: {
    doc: "Give a file's checksum.",
    params: { path, form, chunk_size: p.int('Has no effect on the result.').default(65536) },
  },
  get_sum: { doc: "Give a file's checksum, or `File not found`.", params: { path, form } },
  check_hash: {
    doc: 'Tell whether a file has a checksum.',
    params: { path, file_hash: p.string('As `sha256=…` or bare digits.') },
  },
  get_diff: {
    doc: 'Compare two files, given as paths or URLs.',
    params: {
      file1: p.string('The old one.'),
      file2: p.string('The new one.'),
      saltenv,
      show_filenames: p.bool('Name them in the header.').default(true),
      show_changes: f.showChanges,
      template: p.unsupported('use show_changes to hide a diff', false),
      source_hash_file1: f.verification.source_hash,
      source_hash_file2: f.verification.source_hash,
    },
  },
  contains: { doc: 'Tell whether a file holds some text.', params: { path, text: p.string('The text.') } },
  contains_regex: {
    doc: 'Tell whether a line of a file matches a regex.',
    params: {
      path,
      regex: p.string('The regex.'),
      lchar: p.string('Characters to strip from the start of each line.').default(''),
    },
  },
  contains_glob: {
    doc: "Tell whether a file's content matches a glob.",
    params: { path, glob_expr: p.string('The glob.') },
  },
  search: {
    doc: 'Tell whether a regex matches in a file.',
    params: {
      path,
      pattern: e.replacement.pattern,
      flags: e.flags,
      bufsize: e.bufsize,
      ignore_if_missing: e.ignoreIfMissing,
      multiline: p.bool('Add MULTILINE to the flags.').default(false),
    },
  },
  grep: {
    doc: 'Run grep on a file or a glob.',
    params: { path, pattern: p.string('The pattern.'), opts: p.rest('Options for grep.') },
  },
  find: {
    doc: 'List the paths under a directory that meet every test given.',
    params: {
      path: p.string('Where to start. It may be a glob.'),
      actions: p.rest('`delete` or `print`, with their default settings.'),
      name: f.text('A glob for the name.'),
      iname: f.text('The same, ignoring case.'),
      regex: f.text('A regex for the name.'),
      iregex: f.text('The same, ignoring case.'),
      type: f.text('Letters from b, c, d, p, f, l and s.'),
      owner: p.strings('Users.').optional(),
      group: p.strings('Groups.').optional(),
      size: f.text('A size such as `10m`: with `+` at least, with `-` at most.'),
      mtime: f.text('An age such as `1w3d`: at least, or with `-` at most.'),
      grep: f.text('A regex for the content.'),
      mindepth: p.int('Skip paths less deep than this.').default(0),
      maxdepth: p.int('Go no deeper than this.').optional(),
      print: f.text('What to give for each: path, name, size, type, mode, mtime, user, group or md5.'),
      delete: f.text('Remove what is found, if it has one of these types; `a` is any.'),
      exec: p.unsupported('loop over the result with cmd.run'),
    },
  },
  source_list: {
    doc: 'Give the first source that exists, with its checksum.',
    params: { source: p.any('The sources.'), source_hash: p.any('The checksum.'), saltenv },
  },
  apply_template_on_contents: {
    doc: 'Render some text.',
    params: { contents: p.string('The text.'), template: p.string('The engine.'), ...f.templateVariables, saltenv },
  },
  list_backups: {
    doc: "List a file's backups, newest first.",
    params: { path, limit: p.int('At most this many.').optional() },
  },
};

const writing = {
  write: { doc: "Replace a file's content with some lines.", params: lines },
  append: { doc: 'Add lines to the end of a file.', params: lines },
  prepend: { doc: 'Add lines to the start of a file.', params: lines },
  seek_write: {
    doc: 'Overwrite some bytes of a file.',
    params: { path, data: p.string('The text.'), offset: p.int('From where.') },
  },
  truncate: { doc: 'Cut or pad a file to a length.', params: { path, length: p.int('In bytes.') } },
  touch: {
    doc: "Create an empty file, or set a file's times.",
    params: {
      name: path,
      atime: p.number('In seconds since 1970.').optional(),
      mtime: p.number('Likewise.').optional(),
    },
  },
  set_mode: { doc: "Set a path's permissions.", params: { path, mode: newDirectory.mode } },
  chown: { doc: "Set a path's owner and group.", params: { path, ...f.owner } },
  lchown: { doc: 'Set the owner and group of a link itself.', params: { path, ...f.owner } },
  chgrp: { doc: "Set a path's group.", params: { path, group: f.owner.group } },
  mkdir: { doc: 'Create a directory and its parents.', params: { dir_path: path, ...newDirectory } },
  makedirs: {
    doc: 'Create the directories that lead to a path. End it with a slash to create it too.',
    params: { path, ...newDirectory },
  },
  makedirs_perms: {
    doc: 'Create a directory and its parents, by default with mode 0755.',
    params: { name: path, ...newDirectory },
  },
  remove: { doc: 'Remove a file, link or tree, and tell whether there was one.', params: onePath },
  rmdir: {
    doc: 'Remove an empty directory.',
    params: {
      path,
      recurse: p.bool('Remove the empty directories below it first.').default(false),
      verbose: p.bool('List what was removed.').default(false),
      older_than: p.number('Only directories unchanged for this many days.').optional(),
    },
  },
  rename: { doc: 'Rename a path within its file system.', params: fromTo },
  move: {
    doc: 'Move a path, into `dst` if that is a directory.',
    params: {
      ...fromTo,
      disallow_copy_and_unlink: p.bool('Fail rather than copy to another file system.').default(false),
    },
  },
  copy: {
    doc: 'Copy a file or a tree.',
    params: {
      ...fromTo,
      recurse: p.bool('Needed to copy a directory.').default(false),
      remove_existing: p.bool('Replace a directory at `dst` rather than merge into it.').default(false),
    },
  },
  link: { doc: 'Create a hard link.', params: { src: fromTo.src, path } },
  symlink: {
    doc: 'Create a symbolic link.',
    params: {
      src: p.string('What it points to.'),
      path,
      force: p.bool('Replace a link or file that is there.').default(false),
      atomic: p.bool('The same: the replacement is always one step.').default(false),
      follow_symlinks: p.bool('Has no effect: the link itself is always what is examined.').default(true),
    },
  },
  replace: {
    doc: 'Replace the matches of a regex in a file, and give the diff.',
    params: {
      path,
      ...e.replacement,
      dry_run: dryRun,
      search_only: p.bool('Only tell whether it matches.').default(false),
      show_changes: f.showChanges,
      ignore_if_missing: e.ignoreIfMissing,
      preserve_inode: p.bool('Has no effect: the file is always replaced in one step.').default(true),
      backslash_literal: e.backslashLiteral,
    },
  },
  line: { doc: 'Ensure, replace, delete or insert one line, and give the diff.', params: { path, ...e.lineEdit } },
  blockreplace: {
    doc: 'Set the text between two marker lines, and give the diff.',
    params: {
      path,
      ...e.block,
      dry_run: dryRun,
      show_changes: f.showChanges,
      append_newline: p.bool('Add a newline to the content.').default(false),
      ...e.blockAnchors,
    },
  },
  comment: { doc: 'Comment out the lines that match, and give the diff.', params: { path, ...e.commenting } },
  uncomment: { doc: 'Uncomment the lines that match, and give the diff.', params: { path, ...e.commenting } },
  comment_line: {
    doc: 'Comment or uncomment the lines that match, and give the diff.',
    params: {
      path,
      regex: e.commenting.regex,
      char: e.commenting.char,
      cmnt: p.bool('False uncomments.').default(true),
      backup: f.backupSuffix,
    },
  },
  sed: {
    doc: 'Substitute text in a file with GNU sed.',
    params: {
      path,
      before: p.string('The pattern.'),
      after: p.string('The replacement.'),
      limit: f.text('Only in lines that match this.'),
      backup: f.backupSuffix,
      options: p.string("sed's options.").default('-r -e'),
      flags: p.string("The substitution's flags.").default('g'),
      escape_all: p.unsupported('escape the pattern, or use file.replace', false),
      negate_match: p.bool('Only in lines that do not match `limit`.').default(false),
    },
  },
  patch: {
    doc: 'Apply a patch with GNU patch.',
    params: {
      originalfile: p.string('The file or directory.'),
      patchfile: p.string('The patch.'),
      options: f.text('Further options.'),
      dry_run: dryRun,
    },
  },
  restore_backup: { doc: 'Put a backup back, keeping a backup of what it replaces.', params: backup },
  delete_backup: { doc: 'Remove a backup.', params: backup },
};

export default defineSpecs('file', { ...reading, ...writing });
