import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { delimiter, keyPath } from './lookup.js';

const name = p.string('The top-level key.');
const fallback = p.any('The answer when it is set nowhere.').default('');
const omit_opts = p.bool('Skip the configuration.').default(false);
const omit_grains = p.bool('Skip the grains.').default(false);
const omit_pillar = p.bool('Skip the pillar.').default(false);
const omit_master = p.bool("Skip the master's configuration, which `pillar_opts` puts in the pillar.").default(false);

export default defineSpecs('config', {
  get: {
    doc: "Look a path up in the configuration, the grains, the pillar and the master's configuration, in that order.",
    params: {
      key: keyPath,
      default: fallback,
      delimiter,
      merge: p.string('Merge all four first, by `recurse` or `overwrite`.').optional(),
      omit_opts,
      omit_pillar,
      omit_master,
      omit_grains,
    },
  },
  option: {
    doc: 'As `config.get`, for a top-level key.',
    params: {
      value: name,
      default: p.any('The answer when it is set nowhere; empty text by default.').optional(),
      omit_opts,
      omit_grains,
      omit_pillar,
      omit_master,
      omit_all: p.bool('Give only the built-in default.').default(false),
      wildcard: p.bool('Take the key as a glob, and give a dict of all that match.').default(false),
    },
  },
  merge: {
    doc: "Join the lists or dicts under one key in the configuration, the master's configuration and the pillar.",
    params: { value: name, default: fallback, omit_opts, omit_master, omit_pillar },
  },
  dot_vals: {
    doc: 'Give the settings whose names start with a prefix and a dot.',
    params: { value: p.string('The prefix.') },
  },
  items: { doc: 'Give the whole configuration.', params: {}, light: true },
  backup_mode: {
    doc: 'Give the backup mode in force.',
    params: { backup: p.string('Overrides the `backup_mode` option.').default('') },
  },
  manage_mode: {
    doc: 'Write a file mode with four digits.',
    params: { mode: p.string('The mode.').optional() },
    light: true,
  },
  valid_fileproto: {
    doc: 'Tell whether a URL has a scheme that Salt knows for files.',
    params: { uri: p.string('The URL.') },
    light: true,
  },
});
