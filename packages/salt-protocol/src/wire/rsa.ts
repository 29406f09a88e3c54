import {
  createPrivateKey,
  createPublicKey,
  type KeyObject,
  privateDecrypt,
  publicEncrypt,
  sign,
  verify,
} from 'node:crypto';
import { SaltError } from '@salt-ts/core/internal';

/** Salt's names for `enc_algo` and `sig_algo`. The first of each is its default. */
export const ENCRYPTIONS = ['OAEP-SHA1', 'OAEP-SHA224'] as const;
export const SIGNINGS = ['PKCS1v15-SHA1', 'PKCS1v15-SHA224'] as const;
export type Encryption = (typeof ENCRYPTIONS)[number];
export type Signing = (typeof SIGNINGS)[number];

const hashOf = (algorithm: Encryption | Signing): string => (algorithm.endsWith('SHA1') ? 'sha1' : 'sha224');

function parsed(pem: string, parse: (pem: string) => KeyObject): KeyObject | undefined {
  try {
    const key = parse(pem.trim());
    return key.asymmetricKeyType === 'rsa' ? key : undefined;
  } catch {
    return undefined;
  }
}

/** Undefined for anything but an RSA key. */
export const parseRsaPublicKey = (pem: string): KeyObject | undefined =>
  pem.includes('PRIVATE KEY') ? undefined : parsed(pem, createPublicKey);
export const parseRsaPrivateKey = (pem: string): KeyObject | undefined => parsed(pem, createPrivateKey);

/** The public half of either kind of key, as Salt writes it. */
export function rsaPublicPem(key: KeyObject): string {
  return (key.type === 'public' ? key : createPublicKey(key)).export({ type: 'spki', format: 'pem' }).toString();
}

export function rsaEncrypt(key: KeyObject, plain: Uint8Array | string, algorithm: Encryption): Buffer {
  return publicEncrypt({ key, oaepHash: hashOf(algorithm) }, Buffer.from(plain));
}

/** Throws `wrong-key`. */
export function rsaDecrypt(key: KeyObject, sealed: Uint8Array, algorithm: Encryption): Buffer {
  try {
    return privateDecrypt({ key, oaepHash: hashOf(algorithm) }, sealed);
  } catch {
    throw new SaltError('wrong-key', 'a secret was not encrypted to this RSA key');
  }
}

export function rsaSign(key: KeyObject, message: Uint8Array, algorithm: Signing): Buffer {
  return sign(hashOf(algorithm), message, key);
}

export function rsaVerify(key: KeyObject, message: Uint8Array, signature: Uint8Array, algorithm: Signing): boolean {
  return verify(hashOf(algorithm), message, key, signature);
}
