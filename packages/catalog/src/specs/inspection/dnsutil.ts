import { defineSpecs } from '../../spec.js';
import { byHost } from './dig.js';

export default defineSpecs('dnsutil', {
  A: { doc: "List a name's IPv4 addresses. Without `nameserver`, /etc/hosts counts too.", params: byHost },
  AAAA: { doc: "List a name's IPv6 addresses. Without `nameserver`, /etc/hosts counts too.", params: byHost },
});
