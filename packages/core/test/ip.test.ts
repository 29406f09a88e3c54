import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  broadcastOf,
  formatAddress,
  formatNetwork,
  isAddressOfKind,
  networkContains,
  networkOf,
  parseAddress,
  parseNetwork,
  reversePointer,
} from '../src/internal.js';

test.each([
  ['10.1.2.3/255.255.0.0', '10.1.0.0/16'],
  ['10.1.2.3/0.0.0.255', '10.1.2.0/24'],
  ['10.1.2.3/0', '0.0.0.0/0'],
  ['1:0:0:2:0:0:0:3', '1:0:0:2::3/128'],
  ['1:0:2:3:4:5:6:00A7', '1:0:2:3:4:5:6:a7/128'],
  ['::1.2.3.4', '::102:304/128'],
  ['fe80::1%eth0/64', 'fe80::/64'],
])('%s is in %s', (text, network) => {
  expect(formatNetwork(networkOf(parseNetwork(text)!))).toBe(network);
});

test.each([
  '',
  '1.2.3',
  '1.2.3.256',
  '01.2.3.4',
  '1.2.3.4/',
  '1.2.3.4/33',
  '1.2.3.4/255.0.255.0',
  '1::2::3',
  ':1',
  '1:2:3:4:5:6:7::8',
])('%j is no network', (text) => {
  expect(parseNetwork(text)).toBeUndefined();
});

test.each([
  ['172.31.0.1', 'private', true],
  ['172.32.0.1', 'private', false],
  ['100.64.0.1', 'global', false],
  ['::ffff:8.8.8.8', 'global', true],
  ['fe80::1', 'link_local', true],
] as const)('%s is %s: %s', (text, kind, expected) => {
  expect(isAddressOfKind(parseAddress(text)!, kind)).toBe(expected);
});

test('names the PTR record', () => {
  expect(reversePointer(parseAddress('10.1.2.3')!)).toBe('3.2.1.10.in-addr.arpa');
  expect(reversePointer(parseAddress('::1a')!)).toBe(`a.1.${'0.'.repeat(30)}ip6.arpa`);
});

test('an address survives being written, and a network ends at its broadcast address', () => {
  const groups = fc.array(fc.constantFrom(0, 0, 1, 0x100, 0xffff), { minLength: 8, maxLength: 8 });
  fc.assert(
    fc.property(groups, fc.integer({ min: 1, max: 128 }), (parts, prefix) => {
      const address = { version: 6 as const, value: parts.reduce((sum, part) => (sum << 16n) | BigInt(part), 0n) };
      const network = { ...address, prefix };
      const last = broadcastOf(network);
      expect(parseAddress(formatAddress(address))).toEqual(address);
      expect([last, { ...last, value: last.value + 1n }].map((one) => networkContains(network, one))).toEqual([
        true,
        false,
      ]);
    }),
    { seed: 1 },
  );
});
