import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const params = { hash_type: p.string('The hash to use. Default: the hash_type setting.').optional() };

export default defineSpecs('key', {
  finger: { doc: "Give the fingerprint of this minion's key.", params, light: true },
  finger_master: {
    doc: "Give the fingerprint of the master's key, as this minion has it pinned.",
    params,
    light: true,
  },
});
