import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { delimiter, keyPath, lookupOptions, lookupTable } from './lookup.js';

/** The default of `pillar.get`'s `default`, which `pillar_raise_on_missing` must tell from empty text. */
export const NOT_GIVEN = '<not given>';

const light = true;
const environments = {
  pillarenv: p.string('Compile the pillar of this environment.').optional(),
  saltenv: p.string('Stands for `pillarenv` when `pillarenv_from_saltenv` is set.').optional(),
};
const fresh = {
  args: p.rest('Only these keys or paths.'),
  pillar: p.dict('Data to merge over the pillar.').optional(),
  pillar_enc: p.unsupported('give `pillar` unencrypted; the transport encrypts it'),
  ...environments,
};
const items = { doc: 'Compile the pillar afresh and give it.', params: fresh };
const get = {
  doc: 'Give one value of the pillar that the minion holds.',
  params: {
    key: keyPath,
    default: p.any('The answer for a key that is missing; empty text by default.').default(NOT_GIVEN),
    merge: p.bool('Merge the value over `default`, if both are dicts or both are lists.').default(false),
    merge_nested_lists: p.bool('Overrides the `pillar_merge_lists` option for this merge.').optional(),
    delimiter,
    ...environments,
  },
};

export default defineSpecs('pillar', {
  get,
  fetch: get,
  items,
  data: items,
  obfuscate: { doc: 'Give the shape of the pillar, with each value replaced by its type.', params: fresh },
  ls: { doc: "List the pillar's top-level keys.", params: fresh },
  item: {
    doc: 'Give some values of the pillar that the minion holds.',
    params: {
      args: p.rest('Their keys or paths.'),
      default: p.any('The answer for a key that is missing; empty text by default.').optional(),
      delimiter,
      ...environments,
    },
  },
  raw: {
    doc: 'Give the pillar that the minion holds.',
    params: { key: p.any('Only this top-level key.').optional() },
    light,
  },
  keys: { doc: 'List the keys of a dict in the pillar.', params: { key: keyPath, delimiter }, light },
  filter_by: {
    doc: 'Choose from a dict by a value in the pillar.',
    params: { lookup_dict: lookupTable, pillar: keyPath, ...lookupOptions },
    light,
  },
  file_exists: {
    doc: "Tell whether a file is under this machine's `pillar_roots`.",
    params: { path: p.string('Relative to a root.'), saltenv: p.string('Only this environment.').optional() },
  },
});
