import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { mergeLists } from './lookup.js';

const light = true;
const options = {
  in_place: p.bool('Change `dest` itself rather than a copy.').default(true),
  convert_none: p.bool('Take None for an empty dict.').default(true),
};

export default defineSpecs('defaults', {
  get: {
    doc: "Read from a formula's defaults.yaml or defaults.json.",
    params: {
      key: p.string('The formula, then a path into the file, such as `core:users:root`.'),
      default: p.any('The answer for a key that is missing.').default(''),
    },
  },
  merge: {
    doc: 'Merge one dict into another.',
    params: { dest: p.any('The base.'), src: p.any('What overrides it.'), merge_lists: mergeLists, ...options },
    light,
  },
  update: {
    doc: 'Fill in defaults for each value of a dict.',
    params: {
      dest: p.any('A dict of dicts.'),
      defaults: p.any('What each of them is merged over.'),
      merge_lists: p.bool(mergeLists.doc).default(true),
      ...options,
    },
    light,
  },
  deepcopy: { doc: 'Copy data at every depth.', params: { source: p.any('The data.') }, light },
});
