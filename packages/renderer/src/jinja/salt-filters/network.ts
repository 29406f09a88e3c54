import {
  type AddressKind,
  formatAddress,
  formatNetwork,
  hasHostBits,
  int,
  type IpNetwork,
  isAddressOfKind,
  isInt,
  networkContains,
  networkOf,
  networkSize,
  parseAddress,
  parseNetwork,
  repr,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import { itemsOf, iterate } from '../iterate.js';
import { refuse, toText, valueError } from '../python/arguments.js';
import { type Filter, filter, type FilterTable } from '../signature.js';

const MOST_HOSTS = 1n << 20n;

const KINDS = new Map<string, AddressKind>([
  ['link_local', 'link_local'],
  ['linklocal', 'link_local'],
  ['ll', 'link_local'],
  ['loopback', 'loopback'],
  ['lo', 'loopback'],
  ['multicast', 'multicast'],
  ['private', 'private'],
  ['reserved', 'reserved'],
  ['site_local', 'site_local'],
  ['sl', 'site_local'],
  ['unspecified', 'unspecified'],
]);

/** An address, with or without a prefix. `text` is its short form, with a prefix only if it was given one. */
interface Found extends IpNetwork {
  readonly text: string;
}

function parse(value: Value): Found | undefined {
  if (isInt(value) && (typeof value === 'number' || typeof value === 'bigint') && value >= 0 && value < 1n << 128n) {
    return parse(formatAddress({ version: value < 2 ** 32 ? 4 : 6, value: BigInt(value) }));
  }
  const network = typeof value === 'string' ? parseNetwork(value) : undefined;
  if (typeof value !== 'string' || !network) return undefined;
  const zone = /%[^/]+/.exec(value)?.[0] ?? '';
  return { ...network, text: formatAddress(network) + zone + (value.includes('/') ? `/${network.prefix}` : '') };
}

/** `options` lists, between commas, the kinds that the address must be of. */
function select(value: Value, options: Value, version: Value): Found | undefined {
  const found = parse(value);
  if (!found || (truthy(version) && found.version !== version)) return undefined;
  const fits = (truthy(options) ? toText(options).split(',') : []).every((option) => {
    const name = option.trim().replace('-', '_');
    if (name === 'public' || name === 'global') return !isAddressOfKind(found, 'private');
    const kind = KINDS.get(name);
    return kind === undefined || isAddressOfKind(found, kind);
  });
  return fits ? found : undefined;
}

/** One address gives one answer or None. A list gives a list, with IPv4 first. */
function mapAddresses(value: Value, options: Value, version: Value, convert: (found: Found) => Value): Value {
  if (typeof value === 'string') {
    const found = select(value, options, version);
    return found ? convert(found) : null;
  }
  const items = value instanceof Map ? undefined : itemsOf(value);
  const selected = items?.flatMap((item) => select(item, options, version) ?? []);
  return selected?.sort((a, b) => a.version - b.version).map(convert) ?? null;
}

function isAddress(version: Value): Filter {
  return filter(['ip_addr', 'options?'], ([value, options = null]) => select(value, options, version) !== undefined);
}

function addresses(version: Value): Filter {
  return filter(['value', 'options?'], ([value, options = null]) =>
    mapAddresses(value, options, version, ({ text }) => text),
  );
}

function describeNetworks(convert: (found: Found) => Value): Filter {
  return filter(['value', 'options?', 'version?'], ([value, options = null, version = null]) => {
    const described = mapAddresses(value, options, version, convert);
    return Array.isArray(value) && !truthy(described) ? null : described;
  });
}

/** The usable addresses: all but the network's own and, in IPv4, the broadcast. A pair has neither. */
function hostsOf(found: Found): string[] {
  const size = networkSize(found);
  if (size > MOST_HOSTS) throw valueError(`${found.text} has more than ${MOST_HOSTS} hosts, too many to list`);
  const skipped = size > 2n ? 1n : 0n;
  const length = Number(size - skipped * (found.version === 4 ? 2n : 1n));
  const first = networkOf(found).value + skipped;
  return Array.from({ length }, (_, offset) =>
    formatAddress({ version: found.version, value: first + BigInt(offset) }),
  );
}

/** An IPv6 address in brackets, as it is written before a port. */
export function bracketed(value: Value): Value {
  const found = typeof value === 'string' && !value.includes('/') ? parse(value) : undefined;
  return found?.version === 6 ? `[${found.text}]` : value;
}

function withinNetworks(values: Value, networks: Value): Value {
  const parsed = iterate(networks).map((text) => {
    const network = parse(text);
    if (!network || hasHostBits(network))
      throw valueError(`${repr(text)} is not a network`, 'write one such as 10.0.0.0/8, with no host bits');
    return network;
  });
  const keep = (list: Value): Value[] =>
    iterate(list).flatMap((text) => {
      const address = parseAddress(toText(text));
      if (!address) throw valueError(`${repr(text)} is not an IP address`);
      return parsed.filter((network) => networkContains(network, address)).map(() => text);
    });
  if (values instanceof Map) return new Map(Array.from(values, ([name, list]) => [name, keep(list)]));
  if (!Array.isArray(values)) refuse(values, 'the value', 'a list or a dict of lists');
  return keep(values);
}

export default {
  is_ip: isAddress(null),
  is_ipv4: isAddress(4),
  is_ipv6: isAddress(6),
  ipaddr: addresses(null),
  ipv4: addresses(4),
  ipv6: addresses(6),
  ip_host: describeNetworks(formatNetwork),
  network_hosts: describeNetworks(hostsOf),
  network_size: describeNetworks((found) => int(networkSize(found))),
  ipwrap: filter(['data'], ([data]) => (Array.isArray(data) ? data.map(bracketed) : bracketed(data))),
  filter_by_networks: filter(['values', 'networks'], ([values, networks]) =>
    networks === null ? values : withinNetworks(values, networks),
  ),
  mac_str_to_bytes: filter(['mac_str'], ([value]) => {
    const text = toText(value);
    const digits = text.length === 17 ? text.replaceAll(text.charAt(2), '') : text;
    if (!/^[\da-f]{12}$/i.test(digits)) throw valueError(`${repr(text)} is not a MAC address`);
    return new Uint8Array(Buffer.from(digits, 'hex'));
  }),
} satisfies FilterTable;
