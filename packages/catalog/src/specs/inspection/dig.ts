import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const nameserver = p
  .string('The server to ask, by default those of resolv.conf. `address:port` works too.')
  .optional();
export const byHost = { host: p.string('The name.'), nameserver };

const domain = p.string('The domain.');
const resolve = p.bool('Give addresses in place of names.');
const A = { doc: "List a name's IPv4 addresses in DNS.", params: byHost };
const AAAA = { doc: "List a name's IPv6 addresses in DNS.", params: byHost };
const CNAME = { doc: 'Give the name that a name is an alias of.', params: byHost };
const PTR = { doc: "List an address's names in DNS.", params: { host: p.string('The address.'), nameserver } };
const NS = { doc: "List a domain's name servers.", params: { domain, resolve: resolve.default(true), nameserver } };
const MX = {
  doc: "List a domain's mail servers, each after its preference.",
  params: { domain, resolve: resolve.default(false), nameserver },
};

export default defineSpecs('dig', {
  A,
  a: A,
  AAAA,
  aaaa: AAAA,
  CNAME,
  cname: CNAME,
  PTR,
  ptr: PTR,
  NS,
  ns: NS,
  MX,
  mx: MX,
  TXT: { doc: "List a name's TXT records, quoted as dig prints them.", params: byHost },
  check_ip: {
    doc: 'Tell whether a text is an address or a subnet.',
    params: { addr: p.string('The text.') },
    light: true,
  },
});
