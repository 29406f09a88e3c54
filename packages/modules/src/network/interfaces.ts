import {
  formatAddress,
  type IpAddress,
  type IpNetwork,
  networkContains,
  parseAddress,
  parseNetwork,
} from '@salt-ts/core/internal';
import { networkInterfaces } from 'node:os';
import { systemFiles } from '../host/system-files.js';
import { readRoutes } from './routes.js';

export interface InterfaceAddress extends IpNetwork {
  /** The interface's name, or an alias such as `eth0:1`. */
  readonly label: string;
  /** Whether an earlier IPv4 address of the interface has the same subnet. */
  readonly secondary: boolean;
}

export interface Interface {
  readonly name: string;
  readonly hwaddr: string | undefined;
  readonly up: boolean;
  /** IPv4 first, then IPv6, then the secondary ones, which is the order that Salt lists them in. */
  readonly addresses: readonly InterfaceAddress[];
}

type LabelledNetwork = Omit<InterfaceAddress, 'secondary'>;

const FLAG_UP = 1;

/** Every network interface, in the kernel's order. */
export function readInterfaces(): Interface[] {
  const running = runningInterfaces();
  const listed = systemFiles
    .rows('/proc/net/dev')
    .slice(2)
    .map(([name = '']) => name);
  const names = new Set([...listed, ...Object.keys(running)].map(withoutAlias));
  const attribute = (name: string, file: string): string | undefined =>
    systemFiles.text(`/sys/class/net/${name}/${file}`);
  return Array.from(names, (name) => {
    const reported = Object.entries(running)
      .filter(([label]) => withoutAlias(label) === name)
      .flatMap(([label, entries = []]) => entries.map((entry) => ({ ...entry, label })));
    const up = reported.length > 0 || (Number(attribute(name, 'flags')) & FLAG_UP) !== 0;
    const found = reported.flatMap(({ cidr, label }) => {
      const network = parseNetwork(cidr ?? '');
      return network ? [{ ...network, label }] : [];
    });
    const addresses = classify(reported.length === 0 && up ? addressesWithoutCarrier(name) : found);
    return { name, hwaddr: attribute(name, 'address') || reported[0]?.mac, up, addresses };
  });
}

/** Addresses as text, in numeric order and without repeats. */
export function sortedAddresses(addresses: readonly IpAddress[]): string[] {
  return [...new Set(addresses.toSorted((a, b) => Number(a.value - b.value)).map(formatAddress))];
}

function runningInterfaces(): ReturnType<typeof networkInterfaces> {
  try {
    return networkInterfaces();
  } catch {
    // Some sandboxes forbid the netlink socket; /proc still tells.
    return {};
  }
}

function withoutAlias(label: string): string {
  return label.replace(/:.*/, '');
}

/** Node leaves out an interface that has no carrier, such as an idle bridge, so its addresses come from its routes. */
function addressesWithoutCarrier(label: string): LabelledNetwork[] {
  const subnets = readRoutes(systemFiles, 4).filter((route) => route.device === label && !route.gateway);
  const trie = subnets.length > 0 ? (systemFiles.text('/proc/net/fib_trie') ?? '') : '';
  const locals = new Set(Array.from(trie.matchAll(/([\d.]+)\n\s+\/32 host LOCAL/g), ([, text = '']) => text));
  const v4 = [...locals].flatMap((text) => {
    const address = parseAddress(text);
    const subnet = address && subnets.find(({ network }) => network.prefix > 0 && networkContains(network, address));
    return subnet ? [{ ...address, prefix: subnet.network.prefix, label }] : [];
  });
  const v6 = systemFiles
    .rows('/proc/net/if_inet6')
    .filter((row) => row[5] === label)
    .map(([hex, , prefix = '']) => ({
      version: 6 as const,
      value: BigInt(`0x${hex}`),
      prefix: parseInt(prefix, 16),
      label,
    }));
  return [...v4, ...v6];
}

function classify(networks: readonly LabelledNetwork[]): InterfaceAddress[] {
  const rank = ({ version, secondary }: InterfaceAddress): number => (secondary ? 10 : version);
  return networks
    .map((network, index) => {
      const first = networks.findIndex((other) => other.prefix === network.prefix && networkContains(other, network));
      return { ...network, secondary: network.version === 4 && first < index };
    })
    .sort((a, b) => rank(a) - rank(b));
}
