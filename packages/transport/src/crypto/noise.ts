import { createCipheriv, createDecipheriv, createHash, createHmac } from 'node:crypto';
import { KEY_BYTES } from './pem.js';
import { ephemeralKeyPair, type KeyPair, sharedSecret } from './x25519.js';

export const TAG_BYTES = 16;
const PROTOCOL_NAME = 'Noise_XX_25519_AESGCM_SHA256';
const EMPTY = new Uint8Array();

const XX_PATTERN = [['e'], ['e', 'ee', 's', 'es'], ['s', 'se']] as const;
type Token = (typeof XX_PATTERN)[number][number];

/** One direction of a session. The nonce is a counter, so a repeated, dropped or reordered frame fails to open. */
export class Cipher {
  readonly #key: Uint8Array;
  readonly #nonce = Buffer.alloc(12);
  #count = 0;

  constructor(key: Uint8Array) {
    this.#key = key;
  }

  /** Encrypts the parts as one text. */
  seal(parts: readonly Uint8Array[], associated?: Uint8Array): Uint8Array {
    const cipher = createCipheriv('aes-256-gcm', this.#key, this.#nextNonce());
    if (associated) cipher.setAAD(associated);
    // Each call into OpenSSL costs more than copying the parts together.
    const sealed = cipher.update(Buffer.concat(parts));
    cipher.final();
    return Buffer.concat([sealed, cipher.getAuthTag()]);
  }

  open(sealed: Uint8Array, associated?: Uint8Array): Uint8Array {
    const decipher = createDecipheriv('aes-256-gcm', this.#key, this.#nextNonce(), { authTagLength: TAG_BYTES });
    if (associated) decipher.setAAD(associated);
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = decipher.update(sealed.subarray(0, -TAG_BYTES));
    decipher.final();
    return plain;
  }

  #nextNonce(): Uint8Array {
    // Throws past 2⁴⁸ frames, so no nonce can come twice.
    this.#nonce.writeUIntBE(this.#count++, 6, 6);
    return this.#nonce;
  }
}

export interface Ciphers {
  readonly sending: Cipher;
  readonly receiving: Cipher;
}

/** One side of the three messages of Noise XX. `write` and `read` take turns, and throw on a forged message. */
export class Handshake {
  readonly #isInitiator: boolean;
  readonly #own: { readonly s: KeyPair; readonly e: KeyPair };
  readonly #theirs: { s: Uint8Array; e: Uint8Array } = { s: EMPTY, e: EMPTY };
  #hash: Uint8Array = Buffer.from(PROTOCOL_NAME.padEnd(KEY_BYTES, '\0'));
  #chainingKey = this.#hash;
  #cipher: Cipher | undefined;
  #step = 0;

  constructor(
    role: 'initiator' | 'responder',
    prologue: Uint8Array,
    identity: KeyPair,
    ephemeral = ephemeralKeyPair(),
  ) {
    this.#isInitiator = role === 'initiator';
    this.#own = { s: identity, e: ephemeral };
    this.#mixHash(prologue);
  }

  /** The peer's static key, once its message has been read. */
  get peerKey(): Uint8Array {
    return this.#theirs.s;
  }

  get hash(): Uint8Array {
    return this.#hash;
  }

  write(payload: Uint8Array): Uint8Array {
    const parts: Uint8Array[] = [];
    for (const token of this.#nextTokens()) {
      if (token === 'e') parts.push(this.#mixHash(this.#own.e.publicKey));
      else if (token === 's') parts.push(this.#seal(this.#own.s.publicKey));
      else this.#agree(token);
    }
    return Buffer.concat([...parts, this.#seal(payload)]);
  }

  read(message: Uint8Array): Uint8Array {
    let at = 0;
    const take = (length: number): Uint8Array => {
      if (at + length > message.length) throw new Error('the handshake message is too short');
      return message.subarray(at, (at += length));
    };
    for (const token of this.#nextTokens()) {
      if (token === 'e') this.#theirs.e = this.#mixHash(take(KEY_BYTES));
      else if (token === 's') this.#theirs.s = this.#open(take(KEY_BYTES + TAG_BYTES));
      else this.#agree(token);
    }
    return this.#open(message.subarray(at));
  }

  split(): Ciphers {
    const [fromInitiator, fromResponder] = derive(this.#chainingKey, EMPTY);
    const [sending, receiving] = this.#isInitiator ? [fromInitiator, fromResponder] : [fromResponder, fromInitiator];
    return { sending: new Cipher(sending), receiving: new Cipher(receiving) };
  }

  #nextTokens(): readonly Token[] {
    const tokens = XX_PATTERN[this.#step++];
    if (!tokens) throw new Error('the handshake is over');
    return tokens;
  }

  /** The token's first letter is the initiator's key, and its second the responder's. */
  #agree(token: 'ee' | 'es' | 'se'): void {
    const [own, theirs] = (this.#isInitiator ? [token[0], token[1]] : [token[1], token[0]]) as ['e' | 's', 'e' | 's'];
    const [chainingKey, key] = derive(this.#chainingKey, sharedSecret(this.#own[own], this.#theirs[theirs]));
    this.#chainingKey = chainingKey;
    this.#cipher = new Cipher(key);
  }

  #mixHash(data: Uint8Array): Uint8Array {
    this.#hash = createHash('sha256').update(this.#hash).update(data).digest();
    return data;
  }

  #seal(plain: Uint8Array): Uint8Array {
    return this.#mixHash(this.#cipher?.seal([plain], this.#hash) ?? plain);
  }

  #open(sealed: Uint8Array): Uint8Array {
    const plain = this.#cipher?.open(sealed, this.#hash) ?? sealed;
    this.#mixHash(sealed);
    return plain;
  }
}

/** Noise's HKDF with two outputs. */
function derive(chainingKey: Uint8Array, material: Uint8Array): [Uint8Array, Uint8Array] {
  const key = createHmac('sha256', chainingKey).update(material).digest();
  const first = createHmac('sha256', key).update('\x01').digest();
  return [first, createHmac('sha256', key).update(first).update('\x02').digest()];
}
