import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const ip = p.string('The address.');
const alias = p.string('A host name.');
const comment = p.string('A comment for the end of its line.');

export default defineSpecs('hosts', {
  list_hosts: {
    doc: 'List the hosts file by address. The `hosts.file` setting names another file.',
    light: true,
    params: {},
  },
  get_ip: { doc: 'Give the first address of a name, or empty text.', light: true, params: { host: alias } },
  get_alias: { doc: 'List the names of an address.', light: true, params: { ip } },
  has_pair: {
    doc: 'Tell whether an address has these names.',
    light: true,
    params: { ip, alias: p.strings('Host names.') },
  },
  add_host: { doc: 'Add a name to an address.', params: { ip, alias } },
  rm_host: { doc: 'Take a name from an address.', params: { ip, alias } },
  set_host: {
    doc: 'Replace the names of an address.',
    params: {
      ip,
      alias: p.string('Names with spaces between. With none, the address is removed.'),
      comment: comment.optional(),
    },
  },
  set_comment: { doc: 'Set the comment of an address.', params: { ip, comment } },
});
