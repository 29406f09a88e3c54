import { p } from '../../params.js';
import * as f from './params.js';

const name = p.string('The absolute path of the file.');

const writing = {
  ...f.owner,
  makedirs: f.makedirs,
  backup: f.backupMode,
  show_changes: f.showChanges,
  create: p.bool('Create the file if it is missing.').default(true),
  encoding: f.text('The character set to write text in. The default is UTF-8.'),
  encoding_errors: p
    .choice(['strict', 'ignore', 'replace'], 'What to do with text that `encoding` lacks.')
    .default('strict'),
  check_cmd: p.strings('A command that must accept the new content, given the path of a draft.').unsettable(),
  tmp_dir: f.text('Where to put the draft for `check_cmd`.'),
  tmp_ext: f.text("The draft's extension."),
};

/** The states that decide a file's whole content. */
export const contentStates = {
  managed: {
    doc: 'Keep a file at the given content, owner and mode. Undeclared arguments become template variables.',
    params: {
      name,
      source: p.any('A salt://, http(s):// or file:// URL or a path. Of a list, the first that exists.').optional(),
      ...f.verification,
      keep_source: f.keepSource,
      mode: f.modeOrKeep("The permissions, or `keep` for the source's."),
      attrs: f.text('The chattr flags that the file is to have, such as `i`.'),
      template: f.text('The engine that renders the source or the contents, such as `jinja`.'),
      ...f.templateVariables,
      dir_mode: f.mode('The permissions of directories made by `makedirs`. The default follows from `mode`.'),
      replace: p.bool("Replace an existing file's content. Owner and mode are enforced either way.").default(true),
      contents: p.any('The content, as text or a list of lines.').optional(),
      contents_pillar: p.strings('The pillar key, or keys, holding the content.').optional(),
      contents_grains: p.strings('The grain, or grains, holding the content.').optional(),
      contents_newline: p.bool('End the contents with a newline.').default(true),
      contents_delimiter: p.string('What separates the levels of a pillar or grain key.').default(':'),
      allow_empty: p.bool('Accept empty contents.').default(true),
      follow_symlinks: p.bool('Manage what a link at `name` points to, rather than replace the link.').default(true),
      ...writing,
      verify_ssl: p.bool("Verify an https server's certificate.").default(true),
      use_etag: f.useEtag,
      selinux: p.unsupported('a label is kept, but cannot be set here; run chcon or semanage'),
      ...f.signatures,
    },
  },
  recurse: {
    doc: 'Copy a directory tree from the file server. Undeclared arguments become template variables.',
    params: {
      name: p.string('The absolute path of the directory.'),
      source: p.strings('A salt:// directory. Of a list, the first that exists.'),
      keep_source: f.keepSource,
      clean: p.bool('Remove what neither the source nor a required file state accounts for.').default(false),
      ...f.owner,
      dir_mode: f.mode('The permissions of directories.'),
      file_mode: f.modeOrKeep("The permissions of files, or `keep` for the source's."),
      sym_mode: f.mode('The permissions of directories made to hold links.'),
      template: f.text('The engine that renders every file.'),
      ...f.templateVariables,
      replace: p.bool('Replace the content of existing files.').default(true),
      include_empty: p.bool('Copy empty directories too.').default(false),
      backup: f.backupMode,
      include_pat: p.strings('Copy only relative paths that match a glob, or a regex after `E@`.').optional(),
      exclude_pat: p.strings('Neither copy nor clean relative paths that match.').optional(),
      maxdepth: p.int('How many levels of subdirectories to copy.').optional(),
      keep_symlinks: p.bool('Copy links as links.').default(false),
      force_symlinks: p.bool('Let a link replace a file.').default(false),
      show_changes: f.showChanges,
      makedirs: p.bool('Parent directories are always created.').default(true),
    },
  },
  serialize: {
    doc: 'Write data to a file in a format such as JSON or YAML.',
    params: {
      name,
      dataset: p.any('The data.').optional(),
      dataset_pillar: f.text('The pillar key holding the data.'),
      mode: f.mode('The permissions.'),
      merge_if_exists: p.bool("Merge the data into the file's own.").default(false),
      serializer: f.text('The format, as for `slsutil.serialize`. The default is `yaml`.'),
      formatter: f.text('Another name for `serializer`.'),
      serializer_opts: p.any('Options for writing the format, as a list of one-key dicts.').optional(),
      deserializer_opts: p.any('Options for reading it.').optional(),
      ...writing,
    },
  },
  decode: {
    doc: 'Write base64 data to a file.',
    params: {
      name,
      encoded_data: f.text('The data.'),
      contents_pillar: f.text('The pillar key holding the data.'),
      encoding_type: p.choice(['base64'], 'How the data is encoded.').default('base64'),
      checksum: p.string('The hash by which a change is reported.').default('md5'),
    },
  },
  accumulated: {
    doc: "Gather lines for a file.managed template's `accumulator`, or for a file.blockreplace.",
    params: {
      name: p.string("The accumulator's name."),
      filename: p.string('The file that the lines are for.'),
      text: p.any('A line or a list of them.'),
    },
  },
  cached: {
    doc: "Keep a copy of a URL in the minion's cache.",
    params: {
      name: p.string('The URL.'),
      ...f.verification,
      saltenv: f.text('The environment of a salt:// URL.'),
      use_etag: f.useEtag,
      ...f.signatures,
    },
  },
  not_cached: {
    doc: "Drop a downloaded URL from the minion's cache.",
    params: { name: p.string('The URL.'), saltenv: f.text('The environment that it was cached for.') },
  },
};
