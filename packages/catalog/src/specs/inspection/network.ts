import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const light = true;
const iface = { iface: p.string("The interface's name.") };
const ip_addr = p.string('An IPv4 or IPv6 address.');
const cidr = p.string('A subnet, such as `10.0.0.0/8`.');
const family = { family: p.choice(['inet', 'inet6'], 'Only IPv4, or only IPv6.').optional() };
const selection = {
  interface: p.strings('Only these interfaces: names or globs, in a list or between commas.').optional(),
  include_loopback: p.bool('Count loopback addresses too.').default(false),
};
const addresses = { ...selection, cidr: p.string('Only addresses in this subnet.').optional() };
const networks = { ...selection, verbose: p.bool('Describe each one.').default(false) };
const hw_addr = { doc: "Give an interface's hardware address.", params: iface, light };
const ip_addrs = {
  doc: "List the host's IPv4 addresses.",
  params: { ...addresses, type: p.choice(['public', 'private'], 'Only this kind.').optional() },
  light,
};
const ip_addrs6 = { doc: "List the host's IPv6 addresses.", params: addresses, light };

export default defineSpecs('network', {
  interfaces: { doc: 'Describe every network interface.', params: {}, light },
  interface: { doc: "Describe an interface's IPv4 addresses.", params: iface, light },
  interface_ip: { doc: "Give an interface's first IPv4 address.", params: iface, light },
  hw_addr,
  hwaddr: hw_addr,
  ip_addrs,
  ipaddrs: ip_addrs,
  ip_addrs6,
  ipaddrs6: ip_addrs6,
  ip_networks: { doc: "List the host's IPv4 networks.", params: networks, light },
  ip_networks6: { doc: "List the host's IPv6 networks.", params: networks, light },
  subnets: { doc: "List the host's IPv4 subnets.", params: { interfaces: selection.interface }, light },
  subnets6: { doc: "List the host's IPv6 subnets.", params: {}, light },
  in_subnet: { doc: 'Tell whether the host has an address in a subnet.', params: { cidr }, light },
  ifacestartswith: {
    doc: 'List the interfaces with an IPv4 address that starts with some text.',
    params: { cidr: p.string('Such as `10.0`.') },
    light,
  },
  ip_in_subnet: {
    doc: 'Tell whether an address is in a subnet.',
    params: { ip_addr: p.strings('An address, or a list of which one is enough.'), cidr },
    light,
  },
  calc_net: {
    doc: 'Give the subnet that holds an address.',
    params: { ip_addr, netmask: p.string('A netmask or prefix length, unless the address has one.').optional() },
    light,
  },
  convert_cidr: { doc: "Give a subnet's network address, netmask and broadcast address.", params: { cidr }, light },
  is_private: { doc: 'Tell whether an address is private.', params: { ip_addr }, light },
  is_loopback: { doc: 'Tell whether an address is a loopback address.', params: { ip_addr }, light },
  reverse_ip: { doc: "Give the name of an address's PTR record.", params: { ip_addr }, light },
  iphexval: { doc: 'Write an address in hexadecimal.', params: { ip: ip_addr }, light },
  routes: { doc: 'List the routes to other hosts.', params: family, light },
  default_route: { doc: 'List the default routes.', params: family, light },
  get_route: { doc: 'Tell which way a packet to an address would go.', params: { ip: ip_addr } },
  arp: { doc: 'Give the IPv4 address of each known neighbour, by its hardware address.', params: {}, light },
  netstat: { doc: 'List the TCP and UDP sockets.', params: {} },
  active_tcp: { doc: 'List the established TCP connections.', params: {} },
  get_hostname: { doc: "Give the host's name.", params: {}, light },
  get_fqdn: { doc: "Give the host's fully qualified name.", params: {} },
  mod_hostname: {
    doc: "Change the host's name, now and in /etc/hostname and /etc/hosts.",
    params: { hostname: p.string('The new name.') },
  },
  ping: {
    doc: 'Send four ICMP echo requests.',
    params: {
      host: p.string('A name or an address.'),
      timeout: p.int('Seconds to wait for each answer.').unsettable(),
      return_boolean: p.bool("Tell whether it answered, rather than give ping's output.").default(false),
    },
  },
  connect: {
    doc: 'Try to reach a port.',
    params: {
      host: p.string('A name or an address.'),
      port: p.int('The port.'),
      proto: p.choice(['tcp', 'udp'], 'Over UDP, only an answer counts.').default('tcp'),
      timeout: p.number('Seconds to wait.').default(5),
      family: p.choice(['ipv4', 'ipv6'], 'Only addresses of this kind.').optional(),
    },
  },
});
