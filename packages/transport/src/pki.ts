import { type KeyObject, randomBytes } from 'node:crypto';
import {
  closeSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import { parsePrivateKey, parsePublicKey, privateKeyPem, publicKeyPem } from './crypto/pem.js';
import { type KeyPair, keyPairFromSecret } from './crypto/x25519.js';
import { parseOldRsaKey, rsaKeyPaths } from './rsa-proof.js';

/** Where our key goes when a key of Salt's already has its name. */
export const NATIVE_FOLDER = 'native';

/** The file's text, or undefined when there is none. */
export function readKeyFile(path: string): string | undefined {
  try {
    // A login looks for several keys that are not there, and an exception costs ten times this.
    return statSync(path, { throwIfNoEntry: false }) && readFileSync(path, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw new SaltError('key-unreadable', `cannot read the key ${path}: ${errorCode(error) ?? messageOf(error)}`, {
      help: 'run this as the user that owns pki_dir',
    });
  }
}

/** Writes a whole key or nothing. Without `replace`, a key that is there stays. */
export function writeKeyFile(
  path: string,
  pem: string | Uint8Array,
  { mode = 0o644, replace = true, flush = true } = {},
): void {
  const temporary = join(dirname(path), `.new-${randomBytes(8).toString('hex')}`);
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    writeFileSync(temporary, pem, { mode, flag: 'wx', flush });
    try {
      (replace ? renameSync : linkSync)(temporary, path);
    } finally {
      rmSync(temporary, { force: true });
    }
    if (flush) syncFolder(dirname(path));
  } catch (error) {
    if (!replace && errorCode(error) === 'EEXIST' && readKeyFile(path) !== undefined) return;
    throw new SaltError('key-unwritable', `cannot write the key ${path}: ${errorCode(error) ?? messageOf(error)}`, {
      help: 'run this as the user that owns pki_dir, or set root_dir',
    });
  }
}

/** Makes a rename or a removal in the folder survive a power cut. Given a file, it flushes the content. */
export function syncFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Where our key called `name` is, or would go: in `native/` when it is there already or a foreign key has the name. */
export function keyPath(pkiDir: string, name: string): string {
  const [usual, native] = [join(pkiDir, name), join(pkiDir, NATIVE_FOLDER, name)];
  const pem = readKeyFile(usual);
  if (pem === undefined) return readKeyFile(native) === undefined ? usual : native;
  return parsePublicKey(pem) || parsePrivateKey(pem) || !pem.includes('-----END ') ? usual : native;
}

export async function generateKeyPems(): Promise<{ readonly privatePem: string; readonly publicPem: string }> {
  const { default: nacl } = await import('tweetnacl');
  const { secretKey, publicKey } = nacl.box.keyPair();
  return { privatePem: privateKeyPem(secretKey), publicPem: publicKeyPem(publicKey) };
}

/** By their PEM. OpenSSL takes longer to import a key than a whole login takes. */
const importedPairs = new Map<string, KeyPair>();

/** Reads `master.pem` or `minion.pem`, making the pair on first use. Processes that race all get the same one. */
export async function loadKeyPair(pkiDir: string, name: 'master' | 'minion'): Promise<KeyPair> {
  const path = keyPath(pkiDir, `${name}.pem`);
  if (readKeyFile(path) === undefined) {
    writeKeyFile(path, (await generateKeyPems()).privatePem, { mode: 0o600, replace: false });
  }
  const pem = readKeyFile(path) ?? '';
  const secret = parsePrivateKey(pem);
  if (!secret) {
    throw new SaltError('bad-key', `${path} is not an X25519 private key`, {
      help: 'restore it, or delete it to get a new key',
    });
  }
  const pair = importedPairs.get(pem) ?? keyPairFromSecret(secret);
  importedPairs.set(pem, pair);
  const [publicPath, publicPem] = [keyPath(pkiDir, `${name}.pub`), publicKeyPem(pair.publicKey)];
  if (readKeyFile(publicPath) !== publicPem) writeKeyFile(publicPath, publicPem, { flush: false });
  return pair;
}

/** The whole key file called `name` that is not of our kind, if there is one. */
export function readRsaFile(pkiDir: string, name: string): { path: string; pem: string } | undefined {
  return rsaKeyPaths(pkiDir, name)
    .map((path) => ({ path, pem: readKeyFile(path) ?? '' }))
    .find(({ pem }) => pem.includes('-----END ') && !parsePublicKey(pem) && !parsePrivateKey(pem));
}

/** The private key by which Salt knew this machine. */
export function readOldRsaKey(pkiDir: string, name: 'master' | 'minion' = 'minion'): KeyObject | undefined {
  const file = readRsaFile(pkiDir, `${name}.pem`);
  return file && parseOldRsaKey(file.pem);
}
