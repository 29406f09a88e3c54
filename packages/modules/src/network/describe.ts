import { broadcastOf, type Data, formatAddress, isAddressOfKind, netmaskOf } from '@salt-ts/core/internal';
import type { Interface, InterfaceAddress } from './interfaces.js';
import type { Route } from './routes.js';

type Description = Record<string, Data | undefined>;

/** An interface in the shape of `network.interfaces`. */
export function describeInterface({ up, hwaddr, addresses }: Interface): Description {
  const orAbsent = (list: Description[]): Description[] | undefined => (list.length > 0 ? list : undefined);
  const primary = addresses.filter(({ secondary }) => !secondary);
  const secondary = addresses.filter((address) => address.secondary);
  return {
    up,
    hwaddr,
    inet: orAbsent(primary.filter(({ version }) => version === 4).map(describeV4)),
    inet6: orAbsent(primary.filter(({ version }) => version === 6).map(describeV6)),
    secondary: orAbsent(secondary.map((address) => ({ type: 'inet', ...describeV4(address) }))),
  };
}

function describeV4(address: InterfaceAddress): Description {
  const hasBroadcast = address.prefix < 31 && !isAddressOfKind(address, 'loopback');
  return {
    address: formatAddress(address),
    netmask: formatAddress(netmaskOf(address)),
    broadcast: hasBroadcast ? formatAddress(broadcastOf(address)) : null,
    label: address.label,
  };
}

function describeV6(address: InterfaceAddress): Description {
  const scopes = [
    ['loopback', 'host'],
    ['link_local', 'link'],
    ['site_local', 'site'],
  ] as const;
  const scope = scopes.find(([kind]) => isAddressOfKind(address, kind))?.[1] ?? 'global';
  return { address: formatAddress(address), prefixlen: String(address.prefix), scope };
}

/** A route in the shape of `network.routes`, which is netstat's. */
export function describeRoute({ network, gateway, device }: Route): Description {
  const isV4 = network.version === 4;
  return {
    addr_family: isV4 ? 'inet' : 'inet6',
    destination: formatAddress(network) + (isV4 ? '' : `/${network.prefix}`),
    gateway: gateway ?? (isV4 ? '0.0.0.0' : '::'),
    netmask: isV4 ? formatAddress(netmaskOf(network)) : '',
    flags: `U${gateway ? 'G' : ''}${isV4 && network.prefix === 32 ? 'H' : ''}`,
    interface: device,
  };
}
