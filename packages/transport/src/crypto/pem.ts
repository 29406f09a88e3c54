import { createHash } from 'node:crypto';

export const KEY_BYTES = 32;

// RFC 8410 gives an X25519 key one encoding: a fixed prefix, then its 32 bytes.
const PREFIXES = { PUBLIC: '302a300506032b656e032100', PRIVATE: '302e020100300506032b656e04220420' };

function toPem(kind: keyof typeof PREFIXES, key: Uint8Array): string {
  const body = Buffer.concat([Buffer.from(PREFIXES[kind], 'hex'), key]).toString('base64');
  return `-----BEGIN ${kind} KEY-----\n${body}\n-----END ${kind} KEY-----\n`;
}

function fromPem(kind: keyof typeof PREFIXES, pem: string): Uint8Array | undefined {
  if (!pem.includes(`-----BEGIN ${kind} KEY-----`)) return undefined;
  const der = pemContent(pem);
  return der.subarray(0, -KEY_BYTES).toString('hex') === PREFIXES[kind] ? der.subarray(-KEY_BYTES) : undefined;
}

function bodyOf(pem: string): string {
  const lines = pem.split(/\r?\n/).filter((line) => line.trim() !== '');
  return lines
    .slice(1, -1)
    .map((line) => `${line}\n`)
    .join('');
}

/** The bytes that a PEM holds, whatever its line ends. */
const pemContent = (pem: string): Buffer => Buffer.from(bodyOf(pem), 'base64');

export const publicKeyPem = (key: Uint8Array): string => toPem('PUBLIC', key);
export const privateKeyPem = (secret: Uint8Array): string => toPem('PRIVATE', secret);

/** Undefined for any other kind of key, such as Salt's RSA. */
export const parsePublicKey = (pem: string): Uint8Array | undefined => fromPem('PUBLIC', pem);
export const parsePrivateKey = (pem: string): Uint8Array | undefined => fromPem('PRIVATE', pem);

/** As Salt takes it: the hash of the lines between the PEM's first and last, in pairs of hex digits. */
export function fingerprint(pem: string, hashType = 'sha256'): string {
  return createHash(hashType)
    .update(bodyOf(pem))
    .digest('hex')
    .replace(/..(?!$)/g, '$&:');
}
