import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const name = p.string('The host name.');
const ip = p.strings('Its addresses.');

export default defineSpecs('host', {
  present: {
    doc: 'Keep a name in the hosts file.',
    params: {
      name,
      ip,
      comment: p.string('A comment for the end of each line.').default(''),
      clean: p.bool('Take the name from every other address.').default(false),
    },
  },
  absent: { doc: 'Keep a name off some addresses in the hosts file.', params: { name, ip } },
  only: {
    doc: 'Keep exactly these names on an address.',
    params: { name: p.string('The address.'), hostnames: p.strings('Its names. With none, the address is removed.') },
  },
});
