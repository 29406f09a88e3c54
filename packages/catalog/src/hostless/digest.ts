import { SaltError, str, type Value } from '@salt-ts/core/internal';
import { createHash, getHashes } from 'node:crypto';

export function bytesOf(value: Value): Buffer {
  return value instanceof Uint8Array ? Buffer.from(value) : Buffer.from(str(value));
}

/** Node's name for one of Python's hash algorithms. */
export function algorithmNamed(name: string): string {
  const algorithm = name.replace('_', '-').replace('blake2b', '$&512').replace('blake2s', '$&256');
  if (getHashes().includes(algorithm)) return algorithm;
  throw new SaltError('invalid-argument', `there is no hash algorithm "${name}"`);
}

export function hexDigest(value: Value, algorithm: string): string {
  return createHash(algorithmNamed(algorithm)).update(bytesOf(value)).digest('hex');
}
