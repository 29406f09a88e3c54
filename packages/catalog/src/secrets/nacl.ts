import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Dict, errorCode, isDict, SaltError, str } from '@salt-ts/core/internal';
import blake from 'blakejs';
import nacl from 'tweetnacl';

const [KEY_BYTES, NONCE_BYTES] = [32, 24];

export const base64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

export function publicKeyOf(secretKey: Uint8Array): Uint8Array {
  return nacl.box.keyPair.fromSecretKey(secretKey).publicKey;
}

export function newSecretKey(): Uint8Array {
  return randomBytes(KEY_BYTES);
}

/** Encrypts and decrypts in libsodium's formats, with the keys of a call or else those of `nacl.config`. */
export class NaclBoxes {
  readonly #opts: Dict;
  readonly #layers: readonly Dict[];

  /** Earlier `layers` of settings win, and the configuration comes after them. */
  constructor(opts: Dict, ...layers: Dict[]) {
    const configured = opts.get('nacl.config');
    this.#opts = opts;
    this.#layers = isDict(configured) ? [...layers, configured] : layers;
  }

  encrypt(plain: Uint8Array): string {
    if (this.#isSecretBox()) {
      const nonce = randomBytes(NONCE_BYTES);
      return base64(Buffer.concat([nonce, nacl.secretbox(plain, nonce, this.key('sk'))]));
    }
    const [recipient, once] = [this.key('pk'), newSecretKey()];
    const sender = publicKeyOf(once);
    return base64(Buffer.concat([sender, nacl.box(plain, sealingNonce(sender, recipient), recipient, once)]));
  }

  decrypt(ciphertext: string): Uint8Array {
    const [bytes, key, isSecretBox] = [Buffer.from(ciphertext, 'base64'), this.key('sk'), this.#isSecretBox()];
    const split = isSecretBox ? NONCE_BYTES : KEY_BYTES;
    const [head, box] = [bytes.subarray(0, split), bytes.subarray(split)];
    const open = (): Uint8Array | null =>
      isSecretBox
        ? nacl.secretbox.open(box, head, key)
        : nacl.box.open(box, sealingNonce(head, publicKeyOf(key)), head, key);
    const plain = box.length > 0 && open();
    if (plain) return plain;
    throw new SaltError('cannot-decrypt', 'nacl cannot decrypt this value', {
      help: 'it is damaged, or was made with another key or box_type',
    });
  }

  key(name: 'sk' | 'pk'): Uint8Array {
    const layer = this.#layers.find((one) => one.get(name) || one.get(`${name}_file`));
    const file = str(layer?.get(`${name}_file`) || this.#usualFile(name === 'sk' ? 'nacl' : 'nacl.pub'));
    const key = Buffer.from(str(layer?.get(name) || readKeyFile(file, name)), 'base64');
    if (key.length === KEY_BYTES) return key;
    throw new SaltError('bad-key', `the nacl key "${name}" must be ${KEY_BYTES} bytes in base64`);
  }

  /** Salt looks under `master/` even on a master, where its guide puts the key in `pki_dir` itself. */
  #usualFile(name: string): string {
    const folder = str(this.#opts.get('pki_dir') ?? '/etc/salt/pki');
    return existsSync(join(folder, 'master', name)) ? join(folder, 'master', name) : join(folder, name);
  }

  #isSecretBox(): boolean {
    const type = this.#layers.map((one) => one.get('box_type')).find(Boolean) ?? 'sealedbox';
    if (type === 'sealedbox' || type === 'secretbox') return type === 'secretbox';
    throw new SaltError('bad-config', `box_type must be sealedbox or secretbox, not "${str(type)}"`);
  }
}

function sealingNonce(sender: Uint8Array, recipient: Uint8Array): Uint8Array {
  return blake.blake2b(Buffer.concat([sender, recipient]), undefined, NONCE_BYTES);
}

function readKeyFile(file: string, name: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    const help = `set ${name} or ${name}_file under nacl.config`;
    throw new SaltError('bad-key', `cannot read the nacl key ${file} (${errorCode(error)})`, { help });
  }
}
