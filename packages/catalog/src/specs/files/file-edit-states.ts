import { p } from '../../params.js';
import * as e from './file-edit-params.js';
import * as f from './params.js';

const name = p.string('The absolute path of the file.');

const fromSources = {
  source: f.text('A URL to take the text from.'),
  source_hash: f.verification.source_hash,
  template: f.text('The engine that renders the sources.', 'jinja'),
  sources: p.strings('Several URLs, whose texts are joined.').optional(),
  source_hashes: p.list('Their checksums, in the same order.').optional(),
  ...f.templateVariables,
};

const addition = {
  name,
  text: p.any('The text, or a list of texts.').optional(),
  makedirs: f.makedirs,
  ...fromSources,
};

/** The states that change part of a file. */
export const editStates = {
  replace: {
    doc: 'Replace the matches of a regular expression in a file.',
    params: {
      name,
      ...e.replacement,
      show_changes: f.showChanges,
      ignore_if_missing: e.ignoreIfMissing,
      backslash_literal: e.backslashLiteral,
    },
  },
  line: {
    doc: 'Ensure, replace, delete or insert one line.',
    params: {
      name,
      ...e.lineEdit,
      create: p.bool('Create the file if it is missing.').default(false),
      ...f.owner,
      file_mode: f.mode("The file's permissions."),
    },
  },
  blockreplace: {
    doc: 'Keep the text between two marker lines.',
    params: {
      name,
      ...e.block,
      ...fromSources,
      show_changes: f.showChanges,
      append_newline: p.bool('Add a newline to the content. By default, only if it lacks one.').optional(),
      ...e.blockAnchors,
    },
  },
  keyvalue: {
    doc: 'Set keys in a file of `key=value` lines.',
    params: {
      name,
      key: p.string('The key.').optional(),
      value: p.any('Its value.').optional(),
      key_values: p.dict('Several keys with their values.').optional(),
      separator: p.string('What stands between key and value.').default('='),
      ...e.placement,
      search_only: p.bool('Report what would change, and write nothing.').default(false),
      show_changes: f.showChanges,
      ignore_if_missing: e.ignoreIfMissing,
      count: p.int('How many lines may set a key; later ones are removed. -1 keeps all.').default(1),
      uncomment: f.text('The characters to strip from a commented line that holds the key.'),
      key_ignore_case: p.bool('Compare keys without case.').default(false),
      value_ignore_case: p.bool('Compare values without case.').default(false),
      create_if_missing: p.bool('Create the file if it is missing.').default(false),
    },
  },
  comment: {
    doc: 'Comment out the lines that match.',
    params: { name, ...e.commenting, ignore_missing: p.bool('Succeed when no line matches.').default(false) },
  },
  uncomment: { doc: 'Uncomment the lines that match.', params: { name, ...e.commenting } },
  append: {
    doc: 'Add text to the end of a file, unless the file has it.',
    params: {
      ...addition,
      ignore_whitespace: p
        .bool('Look for whole lines, however they are spaced, rather than the exact text.')
        .default(true),
    },
  },
  prepend: {
    doc: 'Add text to the start of a file, unless the file has it.',
    params: { ...addition, header: p.bool('Only text at the very start counts as present.').default(false) },
  },
  patch: {
    doc: 'Apply a patch with GNU patch, unless it has been applied.',
    params: {
      name: p.string('The file or directory to patch.'),
      source: p.any('The URL of the patch. Of a list, the first that exists.'),
      ...f.verification,
      template: f.text('The engine that renders the patch.'),
      ...f.templateVariables,
      options: p.strings('Further options for patch.').default([]),
      reject_file: f.text('Where to save the hunks that do not fit.'),
      strip: p.int('How many leading components to drop from paths in the patch.').optional(),
      saltenv: f.text('The environment of a salt:// URL.'),
    },
  },
};
