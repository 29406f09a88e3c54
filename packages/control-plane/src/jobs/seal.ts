import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from 'node:crypto';
import { loadKeyPair } from '@salt-ts/transport/internal';

const CIPHER = 'aes-256-gcm';
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts the orders that wait in the store, under a key drawn from the master's own. */
export class Seal {
  readonly #pkiDir: string;
  #key: Buffer | undefined;

  constructor(pkiDir: string) {
    this.#pkiDir = pkiDir;
  }

  async close(jid: string, order: Uint8Array): Promise<Uint8Array> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, await this.#loadKey(), nonce).setAAD(Buffer.from(jid));
    return Buffer.concat([nonce, cipher.update(order), cipher.final(), cipher.getAuthTag()]);
  }

  /** Undefined when it is damaged, or the master has another key by now. */
  async open(jid: string, sealed: Uint8Array): Promise<Uint8Array | undefined> {
    const key = await this.#loadKey();
    try {
      const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES), { authTagLength: TAG_BYTES });
      decipher.setAAD(Buffer.from(jid)).setAuthTag(sealed.subarray(-TAG_BYTES));
      return Buffer.concat([decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]);
    } catch {
      return undefined;
    }
  }

  async #loadKey(): Promise<Buffer> {
    if (this.#key) return this.#key;
    const { privateKey } = await loadKeyPair(this.#pkiDir, 'master');
    const secret = privateKey.export({ format: 'der', type: 'pkcs8' });
    return (this.#key = Buffer.from(hkdfSync('sha256', secret, '', 'salt-ts sealed order 1', 32)));
  }
}
