import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Handshake } from '../src/crypto/noise.js';
import { ephemeralKeyPair, keyPairFromSecret } from '../src/crypto/x25519.js';

const VECTOR = new URL('../../../../shared/noise-xx-vector.json', import.meta.url);
const bytes = (hex: string) => Buffer.from(hex, 'hex');
const hex = (data: Uint8Array) => Buffer.from(data).toString('hex');

test.skipIf(!existsSync(VECTOR))('follows the Noise XX test vector', () => {
  const vector = JSON.parse(readFileSync(VECTOR, 'utf8'));
  const side = (role: 'initiator' | 'responder', prefix: string) => {
    const pair = (kind: string) => keyPairFromSecret(bytes(vector[`${prefix}_${kind}`]));
    return new Handshake(role, bytes(vector[`${prefix}_prologue`]), pair('static'), pair('ephemeral'));
  };
  const sides = [side('initiator', 'init'), side('responder', 'resp')];
  const messages: { payload: string; ciphertext: string }[] = vector.messages;
  for (const [turn, { payload, ciphertext }] of messages.slice(0, 3).entries()) {
    expect(hex(sides[turn % 2]!.write(bytes(payload)))).toBe(ciphertext);
    expect(hex(sides[(turn + 1) % 2]!.read(bytes(ciphertext)))).toBe(payload);
  }
  expect(sides.map(({ hash }) => hex(hash))).toEqual([vector.handshake_hash, vector.handshake_hash]);
  const ciphers = sides.map((one) => one.split());
  for (const [turn, { payload, ciphertext }] of messages.slice(3).entries()) {
    expect(hex(ciphers[(turn + 1) % 2]!.sending.seal([bytes(payload)]))).toBe(ciphertext);
    expect(hex(ciphers[turn % 2]!.receiving.open(bytes(ciphertext)))).toBe(payload);
  }
});

test('a change to the first message, which is in the clear, fails the second', () => {
  const initiator = new Handshake('initiator', bytes(''), ephemeralKeyPair());
  const responder = new Handshake('responder', bytes(''), ephemeralKeyPair());
  const offer = initiator.write(bytes('02'));
  offer[offer.length - 1] = 1;
  responder.read(offer);
  expect(() => initiator.read(responder.write(bytes('')))).toThrow('authenticate');
});

test('refuses an ephemeral key of low order', () => {
  const responder = new Handshake('responder', bytes(''), ephemeralKeyPair());
  responder.read(new Uint8Array(32));
  expect(() => responder.write(bytes(''))).toThrow(/derivation|failed/i);
});
