import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { byHost } from './dig.js';

export default defineSpecs('dnsutil', {
  A: { doc: "List a name's IPv4 addresses. Without `nameserver`, /etc/hosts counts too.", params: byHost },
  AAAA: { doc: "List a name's IPv6 addresses. Without `nameserver`, /etc/hosts counts too.", params: byHost },
  serial: {
    doc: "Give a zone's serial number: the date and a two-digit count. It is kept in the grain `dnsserial_<zone>`.",
    params: {
      zone: p.string('The zone. Without one, the grain is `dnsserial`.').default(''),
      update: p.bool('Raise the number, and store it.').default(false),
    },
  },
});
