export interface IpAddress {
  readonly version: 4 | 6;
  readonly value: bigint;
}

/** An address with a prefix length. It is a network proper when `hasHostBits` is false. */
export interface IpNetwork extends IpAddress {
  readonly prefix: number;
}

export function addressBits({ version }: Pick<IpAddress, 'version'>): number {
  return version === 4 ? 32 : 128;
}

/** Reads an IPv4 or IPv6 address as strictly as Python does. An IPv6 zone (`%eth0`) is dropped. */
export function parseAddress(text: string): IpAddress | undefined {
  const version = text.includes(':') ? 6 : 4;
  const value = version === 4 ? parseV4(text) : parseV6(text.replace(/%[^%/]+$/, ''));
  return value === undefined ? undefined : { version, value };
}

function parseV4(text: string): bigint | undefined {
  const octets = text.split('.');
  const isOctet = (octet: string): boolean => /^(?:0|[1-9]\d{0,2})$/.test(octet) && Number(octet) < 256;
  if (octets.length !== 4 || !octets.every(isOctet)) return undefined;
  return BigInt(octets.reduce((sum, octet) => sum * 256 + Number(octet), 0));
}

function parseV6(text: string): bigint | undefined {
  const tailAt = text.lastIndexOf(':') + 1;
  const tail = parseV4(text.slice(tailAt));
  const halves = (tail === undefined ? text : `${text.slice(0, tailAt)}0:0`).split('::');
  const [left = [], right = []] = halves.map((half) => (half === '' ? [] : half.split(':')));
  const missing = 8 - left.length - right.length;
  if (halves.length > 2 || (halves.length === 2 ? missing < 1 : missing !== 0)) return undefined;
  const groups = [...left, ...Array<string>(missing).fill('0'), ...right];
  if (!groups.every((group) => /^[\da-f]{1,4}$/i.test(group))) return undefined;
  return BigInt(`0x${groups.map((group) => group.padStart(4, '0')).join('')}`) | (tail ?? 0n);
}

/** Reads `address`, `address/prefix`, or for IPv4 `address/netmask` or `address/hostmask`. Host bits are kept. */
export function parseNetwork(text: string): IpNetwork | undefined {
  const [head = '', mask, surplus] = text.split('/');
  const address = parseAddress(head);
  if (!address || surplus !== undefined) return undefined;
  const bits = addressBits(address);
  if (mask === undefined) return { ...address, prefix: bits };
  const prefix = /^\d+$/.test(mask) ? Number(mask) : address.version === 4 ? prefixOfMask(mask) : undefined;
  return prefix === undefined || prefix > bits ? undefined : { ...address, prefix };
}

function prefixOfMask(mask: string): number | undefined {
  const bits = parseV4(mask)?.toString(2).padStart(32, '0') ?? '';
  return (/^(1*)0*$/.exec(bits || '-') ?? /^(0+)1+$/.exec(bits))?.[1]?.length;
}

/** The usual short form: dotted for IPv4, and for IPv6 with the longest run of zeros as `::`. */
export function formatAddress(address: IpAddress): string {
  const long = explodeAddress(address);
  if (address.version === 4) return long;
  const text = long.replace(/\b0{1,3}/g, '');
  const runs = Array.from(text.matchAll(/(?:^|:)0(?::0)+(?::|$)/g));
  const zeros = (run: RegExpExecArray): number => run[0].replaceAll(':', '').length;
  const [longest] = runs.sort((a, b) => zeros(b) - zeros(a));
  return longest ? `${text.slice(0, longest.index)}::${text.slice(longest.index + longest[0].length)}` : text;
}

/** The form with no digit left out. */
function explodeAddress({ version, value }: IpAddress): string {
  if (version === 4) return [24n, 16n, 8n, 0n].map((shift) => (value >> shift) & 255n).join('.');
  const digits = value.toString(16).padStart(32, '0');
  return digits.replace(/.{4}(?=.)/g, '$&:');
}

/** `address/prefix`, host bits and all. */
export function formatNetwork(network: IpNetwork): string {
  return `${formatAddress(network)}/${network.prefix}`;
}

/** How many addresses the network holds. */
export function networkSize(network: IpNetwork): bigint {
  return 1n << BigInt(addressBits(network) - network.prefix);
}

export function hasHostBits(network: IpNetwork): boolean {
  return network.value % networkSize(network) !== 0n;
}

/** The network that holds this address: the same prefix, with the host bits cleared. */
export function networkOf(network: IpNetwork): IpNetwork {
  return { ...network, value: network.value - (network.value % networkSize(network)) };
}

export function netmaskOf(network: IpNetwork): IpAddress {
  return { version: network.version, value: (1n << BigInt(addressBits(network))) - networkSize(network) };
}

/** The network's last address. */
export function broadcastOf(network: IpNetwork): IpAddress {
  return { version: network.version, value: network.value | (networkSize(network) - 1n) };
}

export function networkContains(network: IpNetwork, address: IpAddress): boolean {
  return network.version === address.version && (network.value ^ address.value) < networkSize(network);
}

/** The name under which DNS keeps the address's PTR record. */
export function reversePointer(address: IpAddress): string {
  const long = explodeAddress(address);
  const labels = address.version === 4 ? long.split('.') : long.replaceAll(':', '').split('');
  return `${labels.reverse().join('.')}.${address.version === 4 ? 'in-addr' : 'ip6'}.arpa`;
}

/** IANA's special-purpose blocks, grouped as Python's `is_*` properties group them. */
const BLOCKS = {
  loopback: '127.0.0.0/8 ::1',
  link_local: '169.254.0.0/16 fe80::/10',
  site_local: 'fec0::/10',
  multicast: '224.0.0.0/4 ff00::/8',
  unspecified: '0.0.0.0 ::',
  shared: '100.64.0.0/10',
  reserved: '240.0.0.0/4 ::/3 4000::/2 8000::/2 c000::/3 e000::/4 f000::/5 f800::/6 fe00::/9',
  private:
    '0.0.0.0/8 10.0.0.0/8 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/29 192.0.0.170/31 192.0.2.0/24 ' +
    '192.168.0.0/16 198.18.0.0/15 198.51.100.0/24 203.0.113.0/24 240.0.0.0/4 ' +
    '::/127 100::/64 2001::/23 2001:db8::/32 fc00::/7 fe80::/10',
};

export type AddressKind = keyof typeof BLOCKS | 'global';

export function isAddressOfKind(address: IpAddress, kind: AddressKind): boolean {
  if (kind === 'global') return !isAddressOfKind(address, 'private') && !isAddressOfKind(address, 'shared');
  // An IPv4 address in IPv6 form is as private as the address itself.
  if (kind === 'private' && address.version === 6 && address.value >> 32n === 0xffffn) {
    return isAddressOfKind({ version: 4, value: address.value & 0xffffffffn }, kind);
  }
  return BLOCKS[kind].split(' ').some((block) => {
    const network = block.includes(':') === (address.version === 6) ? parseNetwork(block) : undefined;
    return network !== undefined && networkContains(network, address);
  });
}

/** A config may write an IPv6 host as `[::1]`, which a socket does not take. */
export const withoutBrackets = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');
