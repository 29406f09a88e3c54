import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const path = p.string('A salt:// URL.');
const anyPath = p.string('A salt://, http(s):// or file:// URL, or a local path.');
const dest = p.string('Where to put it on the minion. For one file, empty means the cache.');
const saltenv = p.string('The environment. Default: the saltenv setting, or base.').optional();
const makedirs = p.bool('Make the parent folders.').default(false);
const template = p.string('An engine, such as jinja, that renders the two paths first.').optional();
const gzip = p.int('From 1 to 9: compress the transfer at this level.').optional();
const variables = p.keywords('Variables for the template.');
const source_hash = p.string('Skip the download when the cached copy has this hash.').optional();
const upload_path = p.string("Where to file it on the master, under this minion's folder.").optional();

export default defineSpecs('cp', {
  envs: { doc: "List the file server's environments.", params: {}, light: true },
  get_file: {
    doc: 'Copy a file from the file server.',
    params: { path, dest, saltenv, makedirs, template, gzip, kwargs: variables },
  },
  get_template: {
    doc: 'Render a file from the file server, and save the result.',
    params: { path, dest, template: p.string('The engine.').default('jinja'), saltenv, makedirs, kwargs: variables },
  },
  get_dir: {
    doc: 'Copy a folder from the file server into another.',
    params: { path, dest, saltenv, template, gzip, kwargs: variables },
  },
  get_url: {
    doc: 'Fetch a URL to a file, to the cache, or as text.',
    params: {
      path: anyPath,
      dest: p.any('A path. Empty means the cache, and None returns the text.').default(''),
      saltenv,
      makedirs,
      source_hash,
    },
  },
  get_file_str: { doc: "Give a file's text.", params: { path: anyPath, saltenv } },
  cache_file: {
    doc: "Copy a file to the minion's cache, and give its path there.",
    params: {
      path: anyPath,
      saltenv,
      source_hash,
      verify_ssl: p.bool("Check an https server's certificate.").default(true),
      use_etag: p.bool('Skip the download when the server says that its ETag is unchanged.').default(false),
    },
  },
  cache_files: {
    doc: "Copy files to the minion's cache.",
    params: { paths: p.strings('URLs, as a list or with commas between.'), saltenv },
  },
  cache_dir: {
    doc: "Copy a folder to the minion's cache.",
    params: {
      path,
      saltenv,
      include_empty: p.bool('Make the empty folders too.').default(false),
      include_pat: p.strings('Take only what matches this glob, or this regex after E@.').optional(),
      exclude_pat: p.strings('Leave out what matches this glob, or this regex after E@.').optional(),
    },
  },
  cache_master: { doc: "Copy a whole environment to the minion's cache.", params: { saltenv } },
  cache_local_file: {
    doc: "Copy a file of the minion's own to its cache, and give its path there.",
    params: { path: p.string('A local path.') },
  },
  cache_dest: { doc: 'Tell where a URL would be cached.', params: { url: anyPath, saltenv }, light: true },
  is_cached: {
    doc: "Give a file's path in the minion's cache, or empty text.",
    params: { path: anyPath, saltenv },
    light: true,
  },
  list_minion: { doc: "List the files in the minion's cache.", params: { saltenv } },
  hash_file: { doc: "Give a file's hash.", params: { path: p.string('A salt:// URL or a local path.'), saltenv } },
  stat_file: {
    doc: "Give a file's mode.",
    params: {
      path: p.string('A salt:// URL or a local path.'),
      saltenv,
      octal: p.bool('Give the permissions as octal text.').default(true),
    },
    light: true,
  },
  recv: {
    doc: 'Take small files from salt-cp.',
    params: { files: p.dict('Each source path with its content.'), dest },
    light: true,
  },
  recv_chunked: {
    doc: 'Take one piece of a file from salt-cp.',
    params: {
      dest,
      chunk: p.any('The piece, in base64 or as bytes. None makes an empty folder.'),
      append: p.bool('Add to the file rather than start it.').default(false),
      compressed: p.bool('The piece is gzipped.').default(true),
      mode: p.int("The file's mode.").optional(),
      last: p.bool('When given, the pieces are set aside, and replace the file only with the last one.').optional(),
    },
    light: true,
  },
  push: {
    doc: 'Upload a file to the master, which must have file_recv on.',
    params: {
      path: p.string('An absolute path.'),
      keep_symlinks: p.bool('File it under the path as given, not where its links lead.').default(false),
      upload_path,
      remove_source: p.bool('Delete the file once the master has it.').default(false),
    },
  },
  push_dir: {
    doc: "Upload a folder's files to the master.",
    params: {
      path: p.string('An absolute path.'),
      glob: p.string('Take only the file names that match.').optional(),
      upload_path,
    },
  },
});
