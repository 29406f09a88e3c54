// ANSI X9.31 signatures over a bare message. Node's own padding of that name insists on a digest, so raw RSA is used.
import { constants, type KeyObject, privateEncrypt, publicDecrypt } from 'node:crypto';

const padding = constants.RSA_NO_PADDING;

const toNumber = (bytes: Buffer): bigint => BigInt(`0x${bytes.toString('hex')}`);
const modulusOf = (key: KeyObject): Buffer => Buffer.from(key.export({ format: 'jwk' }).n ?? '', 'base64url');

/** The modulus less `value`, at the same length. */
function complement(value: Buffer, modulus: Buffer): Buffer {
  return Buffer.from((toNumber(modulus) - toNumber(value)).toString(16).padStart(2 * modulus.length, '0'), 'hex');
}

function padded(message: string, length: number): Buffer {
  const content = Buffer.from(message);
  const filler = Buffer.alloc(length - content.length - 3, 0xbb);
  return Buffer.concat([Uint8Array.of(0x6b), filler, Uint8Array.of(0xba), content, Uint8Array.of(0xcc)]);
}

export function signX931(privateKey: KeyObject, message: string): Buffer {
  const modulus = modulusOf(privateKey);
  const signature = privateEncrypt({ key: privateKey, padding }, padded(message, modulus.length));
  const other = complement(signature, modulus);
  return signature.compare(other) < 0 ? signature : other;
}

export function verifyX931(publicKey: KeyObject, message: string, signature: Uint8Array): boolean {
  try {
    const modulus = modulusOf(publicKey);
    const [expected, found] = [padded(message, modulus.length), publicDecrypt({ key: publicKey, padding }, signature)];
    return found.equals(expected) || complement(found, modulus).equals(expected);
  } catch {
    return false;
  }
}
