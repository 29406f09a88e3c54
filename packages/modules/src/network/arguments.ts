import { type IpAddress, type IpNetwork, parseAddress, parseNetwork, SaltError } from '@salt-ts/core/internal';

export function expectAddress(text: string): IpAddress {
  const address = parseAddress(text);
  if (address) return address;
  throw new SaltError('invalid-argument', `"${text}" is not an IP address`);
}

export function expectNetwork(text: string): IpNetwork {
  const network = parseNetwork(text);
  if (network) return network;
  throw new SaltError('invalid-argument', `"${text}" is neither an IP address nor a subnet`);
}
