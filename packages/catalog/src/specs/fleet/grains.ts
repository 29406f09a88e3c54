import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const key = p.string('The grain. A nested one is named by its path.');
const delimiter = p.string('What separates the parts of the path.').default(':');
const destructive = p.bool('Remove a grain whose new value is None, rather than keep it as None.').default(false);
const force = p.bool('Replace a list or dict, or put one in place of a plain value.').default(false);
const refresh_pillar = p.bool('Compile the pillar again afterwards.').default(true);

export default defineSpecs('grains', {
  setval: {
    doc: 'Store a grain in the static grains file.',
    params: { key: p.string('The grain.'), val: p.any('Its value.'), destructive, refresh_pillar },
    light: true,
  },
  setvals: {
    doc: 'Store several grains in the static grains file.',
    params: { grains: p.dict('The grains and their values.'), destructive, refresh_pillar },
    light: true,
  },
  set: {
    doc: 'Store a grain, which may be nested, and report what changed.',
    params: { key, val: p.any('Its value.').default(''), force, destructive, delimiter },
    light: true,
  },
  append: {
    doc: 'Add to a grain that is a list, making it if need be.',
    params: {
      key,
      val: p.any('An item, or a list of items.'),
      convert: p.bool('Turn a plain value into a list first.').default(false),
      delimiter,
    },
    light: true,
  },
  remove: {
    doc: 'Take an item out of a grain that is a list.',
    params: { key, val: p.any('The item.'), delimiter },
    light: true,
  },
  delval: { doc: 'Set a stored grain to None.', params: { key, destructive, force }, light: true },
  delkey: { doc: 'Remove a stored grain.', params: { key, force }, light: true },
});
