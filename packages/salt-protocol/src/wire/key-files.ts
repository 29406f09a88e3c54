import { generateKeyPair, type KeyObject } from 'node:crypto';
import { promisify } from 'node:util';
import { SaltError } from '@salt-ts/core/internal';
import { parsePrivateKey, parsePublicKey, readKeyFile, rsaKeyPaths, writeKeyFile } from '@salt-ts/transport/internal';
import { parseRsaPrivateKey, rsaPublicPem } from './rsa.js';

export interface RsaKeyPair {
  readonly privateKey: KeyObject;
  readonly publicPem: string;
}

/** An RSA key pair in the form of Salt's key files. */
export async function generateSaltKeyPems(
  bits = 2048,
): Promise<{ readonly privatePem: string; readonly publicPem: string }> {
  const { privateKey, publicKey } = await promisify(generateKeyPair)('rsa', {
    modulusLength: bits,
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
    publicKeyEncoding: { type: 'spki', format: 'pem' },
  });
  return { privatePem: privateKey, publicPem: publicKey };
}

/** Where the RSA key called `name` is, or would go: where Salt has it, unless it is in `rsa/` or a native key is there. */
export function rsaKeyPath(pkiDir: string, name: string): string {
  const [usual, aside] = rsaKeyPaths(pkiDir, name);
  const pem = readKeyFile(usual);
  if (pem === undefined) return readKeyFile(aside) === undefined ? usual : aside;
  return parsePublicKey(pem) || parsePrivateKey(pem) ? aside : usual;
}

/** Undefined when there is no such file. */
function readRsaKeyPair(pkiDir: string, name: 'master' | 'minion'): RsaKeyPair | undefined {
  const path = rsaKeyPath(pkiDir, `${name}.pem`);
  const pem = readKeyFile(path);
  if (pem === undefined) return undefined;
  const privateKey = parseRsaPrivateKey(pem);
  if (privateKey) return { privateKey, publicPem: rsaPublicPem(privateKey) };
  throw new SaltError('bad-key', `${path} is not an RSA private key without a passphrase`, {
    help: 'restore it, or delete it to get a new key',
  });
}

/** Makes the pair on first use, and never replaces a file. Processes that race all get the same one. */
export async function loadRsaKeyPair(pkiDir: string, name: 'master' | 'minion', bits?: number): Promise<RsaKeyPair> {
  let pair = readRsaKeyPair(pkiDir, name);
  while (!pair) {
    const { privatePem } = await generateSaltKeyPems(bits);
    writeKeyFile(rsaKeyPath(pkiDir, `${name}.pem`), privatePem, { mode: 0o400, replace: false });
    pair = readRsaKeyPair(pkiDir, name);
  }
  const publicPath = rsaKeyPath(pkiDir, `${name}.pub`);
  if (readKeyFile(publicPath) === undefined) writeKeyFile(publicPath, pair.publicPem, { replace: false });
  return pair;
}
