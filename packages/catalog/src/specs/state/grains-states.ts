import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string('The grain. A path such as `site:rack` reaches into dicts.');
const delimiter = p.string('What separates the parts of `name`.').default(':');
const force = p.bool('Replace a list or a dict.').default(false);
const items = p.any('An item, or a list of them.');

export const grainsStateSpecs = defineSpecs('grains', {
  exists: { doc: 'Fail unless a grain is there.', params: { name, delimiter } },
  present: { doc: 'Give a grain a value.', params: { name, value: p.any('The value.'), delimiter, force } },
  list_present: { doc: 'Keep items in a grain that is a list.', params: { name, value: items, delimiter } },
  list_absent: { doc: 'Keep items out of a grain that is a list.', params: { name, value: items, delimiter } },
  absent: {
    doc: 'Set a grain to None, or delete it.',
    params: { name, destructive: p.bool('Delete the key too.').default(false), delimiter, force },
  },
  append: {
    doc: 'Add an item to a grain that is already there.',
    params: {
      name,
      value: p.any('The item.'),
      convert: p.bool('Make a list of a grain that is not one.').default(false),
      delimiter,
    },
  },
});
