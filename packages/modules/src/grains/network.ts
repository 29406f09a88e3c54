import { formatAddress, isAddressOfKind } from '@salt-ts/core/internal';
import { hostname } from 'node:os';
import type { SystemFiles } from '../host/system-files.js';
import { type Interface, type InterfaceAddress, readInterfaces, sortedAddresses } from '../network/interfaces.js';
import { namesInHostsFile, readResolverSettings, resolveOwnName } from '../network/own-name.js';
import { defaultRoutes } from '../network/routes.js';
import type { GrainSet } from './types.js';

const isV6 = (address: string): boolean => address.includes(':');
const isV4 = (address: string): boolean => !isV6(address);

export async function networkGrains(files: SystemFiles, listsFqdns: boolean): Promise<GrainSet> {
  const interfaces = readInterfaces();
  const all = interfaces.flatMap((one) => one.addresses);
  const outward = sortedAddresses(all.filter((address) => !isAddressOfKind(address, 'loopback')));
  const name = hostname();
  const { fqdn, addresses } = await resolveOwnName(files, name);
  // systemd's name service answers for the host's own name when nothing else does.
  const isSelfResolved =
    addresses.length === 0 && /^hosts:.*\b(?:myhostname|resolve)\b/m.test(files.text('/etc/nsswitch.conf') ?? '');
  const named = isSelfResolved ? outward : addresses;
  const [host, ...domain] = fqdn.split('.');
  const [gateway4, gateway6] = [gatewayOf(files, 4), gatewayOf(files, 6)];
  const dns = readResolverSettings(files);
  return {
    ip_gw: gateway4 !== false || gateway6 !== false,
    ip4_gw: gateway4,
    ip6_gw: gateway6,
    dns: dns && {
      ...dns,
      ip4_nameservers: dns.nameservers.filter(isV4),
      ip6_nameservers: dns.nameservers.filter(isV6),
    },
    fqdns: listsFqdns ? namesInHostsFile(files, outward) : [],
    localhost: name,
    fqdn,
    host,
    domain: domain.join('.'),
    hwaddr_interfaces: new Map(interfaces.flatMap((one) => (one.hwaddr ? [[one.name, one.hwaddr]] : []))),
    ip4_interfaces: addressesByInterface(interfaces, ({ version }) => version === 4),
    ip6_interfaces: addressesByInterface(interfaces, ({ version }) => version === 6),
    ipv4: sortedAddresses(all).filter(isV4),
    ipv6: sortedAddresses(all).filter(isV6),
    fqdn_ip4: named.filter(isV4),
    fqdn_ip6: named.filter(isV6),
    ip_interfaces: addressesByInterface(interfaces, () => true),
  };
}

/** The default gateway's address, true for a default route without one, or false. */
function gatewayOf(files: SystemFiles, version: 4 | 6): string | boolean {
  const [route] = defaultRoutes(files, version);
  return route !== undefined && (route.gateway ?? true);
}

function addressesByInterface(
  interfaces: Interface[],
  wanted: (address: InterfaceAddress) => boolean,
): Map<string, string[]> {
  return new Map(interfaces.map(({ name, addresses }) => [name, addresses.filter(wanted).map(formatAddress)]));
}
