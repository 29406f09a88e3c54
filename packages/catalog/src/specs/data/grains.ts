import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { delimiter, keyPath, lookupOptions, lookupTable } from './lookup.js';

const light = true;
const fallback = p.any('The answer for a grain that is not set.').default('');
const sanitize = p.bool("Hide the host's names and serial number.").default(false);
const get = {
  doc: 'Give one grain.',
  params: {
    key: keyPath,
    default: fallback,
    delimiter,
    ordered: p.bool('False passes the value through JSON, which turns keys into text.').default(true),
  },
  light,
};

export default defineSpecs('grains', {
  get,
  fetch: get,
  item: {
    doc: 'Give some grains by name.',
    params: { args: p.rest('Their keys or paths.'), default: fallback, delimiter, sanitize },
    light,
  },
  items: { doc: 'Give every grain.', params: { sanitize }, light },
  ls: { doc: 'List the names of the grains.', params: {}, light },
  has_value: { doc: 'Tell whether a grain is set, even to None.', params: { key: keyPath }, light },
  equals: {
    doc: 'Tell whether a grain, as text, equals a value.',
    params: { key: keyPath, value: p.any('What to compare it with.') },
    light,
  },
  filter_by: {
    doc: 'Choose from a dict by the value of a grain.',
    params: {
      lookup_dict: lookupTable,
      grain: p.string('The grain, or a path to it.').default('os_family'),
      ...lookupOptions,
    },
    light,
  },
});
