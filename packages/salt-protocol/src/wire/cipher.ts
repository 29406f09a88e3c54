import { createCipheriv, createDecipheriv, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { type Data, SaltError, type Value } from '@salt-ts/core/internal';
import { pack } from './pack.js';
import { unpack } from './unpack.js';

const [AES_KEY_BYTES, MAC_BYTES, BLOCK_BYTES] = [24, 32, 16];
const MARK = 'pickle::';

/** AES-192-CBC, then HMAC-SHA256 over the IV and the ciphertext. */
export class SaltCipher {
  /** The key as it travels: base64 of the AES key and the MAC key. */
  readonly key: string;
  readonly #aesKey: Buffer;
  readonly #macKey: Buffer;

  /** Without a key, it makes a new one. */
  constructor(key: string = randomBytes(AES_KEY_BYTES + MAC_BYTES).toString('base64')) {
    const bytes = Buffer.from(key, 'base64');
    if (bytes.length !== AES_KEY_BYTES + MAC_BYTES) throw new SaltError('bad-message', 'a key has the wrong length');
    this.key = key;
    this.#aesKey = bytes.subarray(0, AES_KEY_BYTES);
    this.#macKey = bytes.subarray(AES_KEY_BYTES);
  }

  /** A reply carries the `nonce` of its request. */
  seal(data: Data, nonce = ''): Buffer {
    const iv = randomBytes(BLOCK_BYTES);
    const aes = createCipheriv('aes-192-cbc', this.#aesKey, iv);
    const parts = [iv, aes.update(MARK + nonce), aes.update(pack(data)), aes.final()];
    return Buffer.concat([...parts, this.#mac(parts)]);
  }

  /** Throws `wrong-key` when another key sealed it or it was altered, and `bad-message` when the nonce differs. */
  open(sealed: Uint8Array, nonce = ''): Value {
    const [signed, mac] = [sealed.subarray(0, -MAC_BYTES), sealed.subarray(-MAC_BYTES)];
    if (signed.length < 2 * BLOCK_BYTES || !timingSafeEqual(mac, this.#mac([signed])))
      throw new SaltError('wrong-key', 'a message was altered, or is under another key');
    const plain = this.#decrypt(signed);
    const opening = Buffer.from(MARK + nonce);
    if (!plain?.subarray(0, opening.length).equals(opening))
      throw new SaltError('bad-message', 'a message is malformed, or answers another request');
    return unpack(plain.subarray(opening.length));
  }

  #decrypt(signed: Uint8Array): Buffer | undefined {
    const aes = createDecipheriv('aes-192-cbc', this.#aesKey, signed.subarray(0, BLOCK_BYTES));
    try {
      return Buffer.concat([aes.update(signed.subarray(BLOCK_BYTES)), aes.final()]);
    } catch {
      return undefined;
    }
  }

  #mac(parts: readonly Uint8Array[]): Buffer {
    return parts.reduce((hmac, part) => hmac.update(part), createHmac('sha256', this.#macKey)).digest();
  }
}
