import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as f from './params.js';

const format = f.text('`tar` or `zip`. By default the extension tells.');
const trimOutput = p.any('List at most this many files; True means 100.').default(false);
const password = f.text("A zip's password. It needs the unzip program.");
const extractPerms = p.bool('Give files the modes that a zip records.').default(true);

export const archiveStateSpecs = defineSpecs('archive', {
  extracted: {
    doc: 'Unpack a tar or zip archive into a directory, unless all of its members are there.',
    params: {
      name: p.string('The absolute path of the directory.'),
      source: p.any('A salt://, http(s):// or file:// URL or a path. Of a list, the first that exists.'),
      ...f.verification,
      source_hash_update: p.bool('Unpack again when the checksum differs from the last one unpacked.').default(false),
      skip_files_list_verify: p
        .bool('Trust that the members are there while the checksum is the last one unpacked.')
        .default(false),
      password,
      options: f.text('Unpack with the tar or unzip program, and these options.'),
      list_options: f.text('Has no effect: the compression is recognised from the content.'),
      force: p.bool('Remove a path whose kind differs from that of the member.').default(false),
      overwrite: p.bool('Unpack on every run.').default(false),
      clean: p.bool("When unpacking, first remove the archive's top-level paths.").default(false),
      clean_parent: p.bool('When unpacking, first empty the directory.').default(false),
      ...f.owner,
      if_missing: f.text('Do nothing if this path exists.'),
      trim_output: trimOutput,
      use_cmd_unzip: p.bool('Unpack a zip with the unzip program.').default(false),
      extract_perms: extractPerms,
      enforce_toplevel: p.bool('Refuse an archive that is not one top-level directory.').default(true),
      enforce_ownership_on: f.text('The path under `name` to give to `user` and `group`, in place of all members.'),
      archive_format: format,
      keep_source: f.keepSource,
      keep: p.bool('Another name for `keep_source`.').optional(),
      use_etag: f.useEtag,
      ...f.signatures,
    },
  },
});

const template = p.unsupported('paths are not rendered; write the Jinja in the calling template');
const runas = f.text('The user to run the program as.');
const cwd = f.text('The directory that the sources are relative to.');
const options = f.text('Further options for the program.');
const sources = p.strings('Paths or globs, as a list or separated by commas.');
const name = p.string('The URL or path of the archive.');
const fetching = {
  saltenv: p.string('The environment of a salt:// URL.').default('base'),
  source_hash: f.verification.source_hash,
  use_etag: f.useEtag,
};
const clean = p.bool('Drop a download afterwards.').default(false);
const zipping = { zip_file: p.string('The archive to write.'), sources, template, cwd, runas };
const unzipping = {
  zip_file: p.string('The archive.'),
  dest: p.string('The directory to unpack into.'),
  excludes: p.strings('Members to leave out, as a list or separated by commas.').default([]),
  options,
  template,
  runas: f.text('The user who is to own what is unpacked.'),
  trim_output: trimOutput,
  password,
};

export const archiveFunctionSpecs = defineSpecs('archive', {
  list: {
    doc: "List an archive's members.",
    params: {
      name,
      archive_format: format,
      options: f.text('Has no effect: the compression is recognised from the content.'),
      strip_components: p.int('How many leading components to drop from each name.').default(0),
      clean,
      verbose: p.bool('Group the members by kind.').default(false),
      ...fetching,
    },
  },
  is_encrypted: { doc: 'Tell whether a zip needs a password.', params: { name, clean, ...fetching } },
  tar: {
    doc: 'Run tar, and give the lines that it prints.',
    params: {
      options: p.string('Its options, ending in `f`, such as `czf`.'),
      tarfile: p.string('The archive.'),
      sources: sources.default([]),
      dest: f.text('The directory to unpack into.'),
      cwd,
      template,
      runas,
    },
  },
  gzip: { doc: 'Compress a file with gzip.', params: { sourcefile: p.string('The file.'), template, runas, options } },
  gunzip: {
    doc: 'Decompress a file with gunzip.',
    params: { gzipfile: p.string('The file.'), template, runas, options },
  },
  zip: {
    doc: 'Write a zip, and list its members.',
    params: {
      ...zipping,
      runas: f.text('The user who is to own the archive.'),
      zip64: p.bool('Has no effect: large archives always work.').default(false),
    },
  },
  cmd_zip: { doc: 'Write a zip with the zip program.', params: zipping },
  unzip: { doc: 'Unpack a zip, and list its members.', params: { ...unzipping, extract_perms: extractPerms } },
  cmd_unzip: { doc: 'Unpack a zip with the unzip program.', params: unzipping },
});
