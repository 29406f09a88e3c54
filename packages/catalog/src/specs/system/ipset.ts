import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string('The set.');
const entry = p.string('An address, a range, a network or another element, as on the command line of ipset.');
const family = p.choice(['ipv4', 'ipv6', 'ip4', 'ip6'], 'The version of IP. Only a new set needs it.').default('ipv4');

export default defineSpecs('ipset', {
  version: { doc: 'Give the version of ipset.', params: {} },
  new_set: {
    doc: 'Make a set.',
    params: {
      name,
      set_type: p.string('Such as `hash:ip` or `bitmap:port`.'),
      family,
      comment: p.bool('Let its entries have comments.').default(false),
      options: p.keywords('The options of `ipset create`, such as `maxelem: 100` and `counters: True`.'),
    },
  },
  delete_set: { doc: 'Delete a set.', params: { name, family } },
  rename_set: { doc: 'Rename a set.', params: { name, new_set: p.string('Its new name.'), family } },
  list_sets: { doc: 'Describe every set, without its entries.', params: { family } },
  check_set: { doc: 'Tell whether a set exists.', params: { name, family } },
  add: {
    doc: 'Add an entry to a set, if it lacks it.',
    params: {
      name,
      entry,
      family,
      options: p.keywords('The options of `ipset add`, such as `comment` and `timeout`.'),
    },
  },
  delete: { doc: 'Delete an entry from a set.', params: { name, entry, family } },
  check: { doc: 'Tell whether a set holds an entry, or each address of a range.', params: { name, entry, family } },
  test: { doc: 'Tell whether the kernel finds one element in a set.', params: { name, entry, family } },
  flush: {
    doc: 'Empty a set, or every set. Gives False if there is no such set.',
    params: { name: name.optional(), family },
  },
});
