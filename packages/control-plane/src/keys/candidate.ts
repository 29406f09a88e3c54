import { createPublicKey } from 'node:crypto';
import { type Applicant, isRsaProof, publicKeyPem } from '@salt-ts/transport/internal';
import type { StoredKey } from './key-store.js';

/** A key that asks to be let in: one of ours, or the RSA key of one of Salt's minions. */
export interface Candidate {
  readonly id: string;
  readonly pem: string;
  readonly publicKey: Uint8Array;
  readonly isNative: boolean;
  /** Whether the same login has proved this RSA key too. */
  readonly proves: (rsaPem: string) => boolean;
}

export function nativeCandidate(applicant: Applicant): Candidate {
  const { id, publicKey, rsa_proof } = applicant;
  const proves = (rsaPem: string): boolean => rsa_proof !== undefined && isRsaProof(rsaPem, applicant, rsa_proof);
  return { id, pem: publicKeyPem(publicKey), publicKey, isNative: true, proves };
}

export function rsaCandidate(id: string, pem: string): Candidate {
  return { id, pem, publicKey: rsaBytes(pem) ?? new Uint8Array(), isNative: false, proves: () => false };
}

export function isSameKey(stored: StoredKey | undefined, publicKey: Uint8Array): boolean {
  const bytes = stored && (stored.publicKey ?? rsaBytes(stored.pem));
  return bytes !== undefined && Buffer.compare(bytes, publicKey) === 0;
}

/** The same for each of the forms that Salt's releases have written. */
function rsaBytes(pem: string): Uint8Array | undefined {
  try {
    return createPublicKey(pem.trim()).export({ type: 'spki', format: 'der' });
  } catch {
    return undefined;
  }
}
