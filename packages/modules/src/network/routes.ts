import { formatAddress, type IpAddress, type IpNetwork } from '@salt-ts/core/internal';
import { endianness } from 'node:os';
import type { SystemFiles } from '../host/system-files.js';

export interface Route {
  readonly network: IpNetwork;
  readonly gateway: string | undefined;
  readonly device: string;
  readonly metric: number;
}

const FLAG_REJECT = 0x200;
const FLAG_LOCAL = 0x80000000;

/** An address as /proc/net prints most: hexadecimal 32-bit words in the processor's byte order. */
export function addressFromWords(hex: string): IpAddress {
  const bytes = Buffer.from(hex, 'hex');
  const ordered = endianness() === 'LE' ? bytes.swap32() : bytes;
  return { version: bytes.length === 4 ? 4 : 6, value: BigInt(`0x${ordered.toString('hex')}`) };
}

/** The kernel's routes to other hosts, the preferred first among equals. */
export function readRoutes(files: SystemFiles, version: 4 | 6): Route[] {
  const routes =
    version === 4 ? files.rows('/proc/net/route').slice(1).map(route4) : files.rows('/proc/net/ipv6_route').map(route6);
  return routes.filter((route) => route !== undefined);
}

export function defaultRoutes(files: SystemFiles, version: 4 | 6): Route[] {
  return readRoutes(files, version).filter((route) => route.network.prefix === 0);
}

function route4([device = '', destination = '', gateway = '', flags = '', , , metric, mask = '']: string[]):
  | Route
  | undefined {
  if (parseInt(flags, 16) & FLAG_REJECT) return undefined;
  const prefix = parseInt(mask, 16).toString(2).replaceAll('0', '').length;
  const network = { ...addressFromWords(destination), prefix };
  return { network, gateway: gatewayText(addressFromWords(gateway)), device, metric: Number(metric) };
}

function route6([destination = '', prefix = '', , , gateway = '', metric = '', , , flags = '', device = '']: string[]):
  | Route
  | undefined {
  if (parseInt(flags, 16) & (FLAG_REJECT | FLAG_LOCAL) || destination.startsWith('ff')) return undefined;
  return {
    network: { version: 6, value: BigInt(`0x${destination}`), prefix: parseInt(prefix, 16) },
    gateway: gatewayText({ version: 6, value: BigInt(`0x${gateway}`) }),
    device,
    metric: parseInt(metric, 16),
  };
}

function gatewayText(address: IpAddress): string | undefined {
  return address.value === 0n ? undefined : formatAddress(address);
}
