import { readFileSync } from 'node:fs';
import { Float, type Value } from '@salt-ts/core/internal';
import { loadKeyPair } from '@salt-ts/transport/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { SaltCipher } from '../src/wire/cipher.js';
import { loadRsaKeyPair } from '../src/wire/key-files.js';
import { pack } from '../src/wire/pack.js';
import { parseRsaPublicKey } from '../src/wire/rsa.js';
import { frame, FrameReader } from '../src/wire/tcp-frames.js';
import { bytesOf, unpack } from '../src/wire/unpack.js';
import { signX931, verifyX931 } from '../src/wire/x931.js';

const hex = (text: string) => Buffer.from(text, 'hex');
const { value } = fc.letrec<{ value: Value }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constant(null), fc.boolean(), fc.maxSafeInteger(), fc.integer({ min: -70_000, max: 70_000 })),
    fc.oneof(fc.string({ unit: 'grapheme', maxLength: 40 }), fc.constantFrom(0.5, new Float(2), 2n ** 63n, '\ufeffa')),
    fc.array(tie('value'), { maxLength: 20 }),
    fc.array(fc.tuple(fc.oneof(fc.string(), fc.integer()), tie('value'))).map((pairs) => new Map(pairs)),
  ),
}));

describe("Salt's msgpack", () => {
  test('gives back what was packed', () => {
    fc.assert(
      fc.property(value, (one) => void expect(unpack(pack(one))).toEqual(one)),
      { seed: 1 },
    );
  });

  test('carries bytes as str, and gives the same bytes back', () => {
    expect(pack(Uint8Array.of(0xff, 0))).toEqual(hex('a2ff00'));
    fc.assert(
      fc.property(fc.uint8Array(), (bytes) => bytesOf(unpack(pack(bytes)), 'it').equals(bytes)),
      { seed: 1 },
    );
  });

  test('reads dates and constants, and writes a very long integer as text', () => {
    expect(unpack(Buffer.concat([hex('c7184e'), Buffer.from('20240229T01:02:03.000000')]))).toBe('2024-02-29 01:02:03');
    expect(unpack(hex('d64f92a141c0'))).toBe(null);
    expect(unpack(pack(2n ** 64n))).toBe('18446744073709551616');
  });

  test.each([
    ['an array that claims four billion items', 'ddffffffff'],
    ['the unused type', 'c1'],
    ['text that is cut short', 'a5ff'],
    ['bytes after the value', '0101'],
    ['deep nesting', `${'91'.repeat(300)}01`],
  ])('refuses %s', (_what, bad) => {
    expect(() => unpack(hex(bad))).toThrow('cannot be decoded');
  });
});

test('frames are found wherever the stream is cut, and a long one is refused at its header', () => {
  fc.assert(
    fc.property(fc.array(value), fc.integer({ min: 1, max: 90 }), (bodies, step) => {
      const [stream, reader] = [Buffer.concat(bodies.map((body) => frame(body))), new FrameReader(1e6)];
      const found = [];
      for (let at = 0; at < stream.length; at += step) found.push(...reader.take(stream.subarray(at, at + step)));
      expect(found.map(({ body }) => body)).toEqual(bodies);
    }),
    { seed: 1 },
  );
  expect(() => new FrameReader(1000).take(hex('db7fffffff'))).toThrow('over the limit');
});

test('the cipher refuses another key, a changed byte and another nonce', () => {
  const cipher = new SaltCipher();
  const sealed = cipher.seal(['a'], 'n1');
  expect(new SaltCipher(cipher.key).open(sealed, 'n1')).toEqual(['a']);
  expect(() => cipher.open(sealed, 'n2')).toThrow('another request');
  expect(() => new SaltCipher().open(sealed, 'n1')).toThrow('another key');
  sealed[20]! ^= 1;
  expect(() => cipher.open(sealed, 'n1')).toThrow('altered');
});

test('an RSA key is made once, beside a native one, and signs by X9.31', async () => {
  const at = folder();
  const native = await loadKeyPair(at(), 'minion');
  const { privateKey, publicPem } = await loadRsaKeyPair(at(), 'minion');
  expect(readFileSync(at('rsa/minion.pub'), 'utf8')).toBe(publicPem);
  expect((await loadRsaKeyPair(at(), 'minion')).publicPem).toBe(publicPem);
  expect((await loadKeyPair(at(), 'minion')).publicKey).toEqual(native.publicKey);
  for (const word of 'abcdefgh') {
    expect(verifyX931(parseRsaPublicKey(publicPem)!, word, signX931(privateKey, word))).toBe(true);
    expect(verifyX931(parseRsaPublicKey(publicPem)!, 'z', signX931(privateKey, word))).toBe(false);
  }
});
