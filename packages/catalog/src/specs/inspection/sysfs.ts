import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const key = p.string('A path under /sys, with or without that prefix.');

export default defineSpecs('sysfs', {
  attr: {
    doc: 'Read a value, or write it. A folder gives its real path, and a failure gives False.',
    params: { key, value: p.any('The value to write.').optional() },
  },
  read: {
    doc: 'Read a value, or every value under a folder. A failure gives False.',
    params: {
      key: p.any('A path under `root`, or a list of them.'),
      root: p.string('A folder under /sys.').default(''),
    },
  },
  write: { doc: 'Write a value, and say whether the kernel took it.', params: { key, value: p.any('The value.') } },
  target: {
    doc: 'Give the real path of a key, or False if there is none.',
    params: { key, full: p.bool('Give the whole path, and not only its last part.').default(true) },
  },
  interfaces: {
    doc: 'List the keys under a folder as `r`, `w` and `rw`, by what they allow.',
    params: { root: key },
  },
});
