import {
  formatNetwork,
  hasHostBits,
  networkContains,
  networkOf,
  parseAddress,
  parseNetwork,
  SaltError,
} from '@salt-ts/core/internal';
import type { Predicate } from './types.js';

/** Matches a minion with an address in the subnet, which may also be one address or be spelt `10.1.*`. */
export function compileSubnet(pattern: string): Predicate {
  const network = parseNetwork(withoutStars(pattern));
  if (!network) throw new SaltError('bad-target', `"${pattern}" is neither an IP address nor a subnet`);
  if (hasHostBits(network)) {
    const help = `did you mean "${formatNetwork(networkOf(network))}"?`;
    throw new SaltError('bad-target', `the subnet "${pattern}" has host bits set`, { help });
  }
  return ({ grains }) =>
    [grains.get(`ipv${network.version}`)].flat().some((text) => {
      const address = typeof text === 'string' ? parseAddress(text) : undefined;
      return address !== undefined && networkContains(network, address);
    });
}

function withoutStars(pattern: string): string {
  if (!/^(?:\d+\.)+\*(?:\.\*)*$/.test(pattern) || pattern.split('.').length > 4) return pattern;
  const octets = pattern.split('.').filter((octet) => octet !== '*');
  return `${[...octets, 0, 0, 0].slice(0, 4).join('.')}/${octets.length * 8}`;
}
