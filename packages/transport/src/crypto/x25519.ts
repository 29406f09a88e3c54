import {
  createPrivateKey,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import { asBuffer } from '../codec/codec.js';
import { privateKeyPem } from './pem.js';

export interface KeyPair {
  readonly publicKey: Uint8Array;
  readonly privateKey: KeyObject;
}

export function keyPairFromSecret(secret: Uint8Array): KeyPair {
  const privateKey = createPrivateKey(privateKeyPem(secret));
  return {
    privateKey,
    publicKey: Buffer.from(createPublicKey(privateKey).export({ format: 'jwk' }).x ?? '', 'base64url'),
  };
}

/** Keys go in and out as JWK, which skips OpenSSL's slow PEM and DER decoders. */
export function ephemeralKeyPair(): KeyPair {
  const asJwk = { format: 'jwk' };
  const generate = generateKeyPairSync as unknown as (type: string, options: object) => { privateKey: JsonWebKey };
  const key = generate('x25519', { publicKeyEncoding: asJwk, privateKeyEncoding: asJwk }).privateKey;
  return { privateKey: createPrivateKey({ key, format: 'jwk' }), publicKey: Buffer.from(key.x ?? '', 'base64url') };
}

/** Throws on a point of low order, whose shared secret would be all zeros. */
export function sharedSecret({ privateKey }: KeyPair, theirs: Uint8Array): Uint8Array {
  const key = { kty: 'OKP', crv: 'X25519', x: asBuffer(theirs).toString('base64url') };
  return diffieHellman({ privateKey, publicKey: createPublicKey({ key, format: 'jwk' }) });
}
