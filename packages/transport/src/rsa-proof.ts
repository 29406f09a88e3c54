// How each side of a login shows that it holds the RSA key by which Salt knew it.
import { constants, createPrivateKey, createPublicKey, type KeyObject, sign, verify } from 'node:crypto';
import { join } from 'node:path';

/** Where an RSA key goes when a native key already has its name. */
const RSA_FOLDER = 'rsa';
/** A longer signature would not fit in a login frame. */
const MAX_PROOF_BITS = 4096;

/** A master's RSA key vouches for its native one. Only the holder of that native key can make use of this. */
export interface Endorsement {
  readonly pem: string;
  readonly signature: Uint8Array;
}

/** What a minion's proof is good for: one handshake, one native key and one id. */
export interface ProofSubject {
  readonly transcript: Uint8Array;
  readonly publicKey: Uint8Array;
  readonly id: string;
}

// Salt signs with other paddings, so none of its signatures can pass for one of these.
const withPss = (key: KeyObject) => ({ key, padding: constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 });

const masterStatement = (publicKey: Uint8Array): Buffer => Buffer.concat([Buffer.from('salt-ts master\0'), publicKey]);

const minionStatement = ({ transcript, publicKey, id }: ProofSubject): Buffer =>
  Buffer.concat([Buffer.from('salt-ts minion\0'), transcript, publicKey, Buffer.from(id)]);

function isSigned(pem: string, statement: Buffer, signature: Uint8Array): boolean {
  try {
    return verify('sha256', statement, withPss(createPublicKey(pem.trim())), signature);
  } catch {
    return false;
  }
}

/** The places where an RSA key called `name` may be. */
export const rsaKeyPaths = (pkiDir: string, name: string): [usual: string, aside: string] => [
  join(pkiDir, name),
  join(pkiDir, RSA_FOLDER, name),
];

/** Undefined for any other kind of key, and for one under a passphrase. */
export function parseOldRsaKey(pem: string): KeyObject | undefined {
  try {
    const key = createPrivateKey({ key: pem.trim(), passphrase: '' });
    return key.asymmetricKeyType === 'rsa' ? key : undefined;
  } catch {
    return undefined;
  }
}

export function endorse(rsaKey: KeyObject, publicKey: Uint8Array): Endorsement {
  return {
    pem: createPublicKey(rsaKey).export({ type: 'spki', format: 'pem' }).toString(),
    signature: sign('sha256', masterStatement(publicKey), withPss(rsaKey)),
  };
}

export function isEndorsed(pem: string, publicKey: Uint8Array, { signature }: Endorsement): boolean {
  return isSigned(pem, masterStatement(publicKey), signature);
}

export function proveRsaKey(rsaKey: KeyObject, subject: ProofSubject): Uint8Array | undefined {
  if ((rsaKey.asymmetricKeyDetails?.modulusLength ?? 0) > MAX_PROOF_BITS) return undefined;
  return sign('sha256', minionStatement(subject), withPss(rsaKey));
}

export function isRsaProof(pem: string, subject: ProofSubject, proof: Uint8Array): boolean {
  return isSigned(pem, minionStatement(subject), proof);
}
