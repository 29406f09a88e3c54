import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const key = p.any('The key.');
const value = p.any('Its new value.');
const fallback = p.any('What to give for a key that is not there.').default(null);

export default defineSpecs('data', {
  load: { doc: "Give all of the minion's own store, which outlives a restart.", params: {}, light: true },
  dump: { doc: 'Replace the whole store.', params: { new_data: p.dict('Its new content.') }, light: true },
  clear: { doc: 'Empty the store.', params: {}, light: true },
  update: { doc: 'Store a value.', params: { key, value }, light: true },
  cas: {
    doc: 'Store a value only if the key holds the one expected.',
    params: { key, value, old_value: p.any('The value expected.') },
    light: true,
  },
  pop: { doc: 'Remove a key, and give its value.', params: { key, default: fallback }, light: true },
  get: {
    doc: 'Give a stored value.',
    params: { key: p.any('A key, or a list of keys.'), default: fallback },
    light: true,
  },
  has_key: { doc: 'Tell whether a key is stored.', params: { key }, light: true },
  keys: { doc: 'List the stored keys.', params: {}, light: true },
  values: { doc: 'List the stored values.', params: {}, light: true },
  items: { doc: 'Give the stored keys with their values.', params: {}, light: true },
});
