import { createHash, getHashes } from 'node:crypto';
import { chownSync, existsSync, lstatSync, mkdirSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { requireUser } from '../accounts/users.js';
import type { User } from '../host/accounts.js';
import { writeLines } from '../host/line-file.js';

export interface KeyFile {
  readonly path: string;
  /** Left out for the system's own file. */
  readonly owner?: User;
}

const SHORT_TYPES = new Map([
  ...['r', 'rsa'].map((name) => [name, 'ssh-rsa'] as const),
  ...['d', 'dsa', 'dss'].map((name) => [name, 'ssh-dss'] as const),
  ...['e', 'ecdsa'].map((name) => [name, 'ecdsa-sha2-nistp256'] as const),
  ['ed25519', 'ssh-ed25519'],
]);

export const KEY_TYPE = /(?:sk-)?(?:ssh|ecdsa|rsa)-[\w.@-]+/;

export function keyType(name: string): string {
  const type = SHORT_TYPES.get(name) ?? name;
  if (KEY_TYPE.exec(type)?.[0] !== type) throw new SaltError('invalid-argument', `"${name}" is not a type of SSH key`);
  return type;
}

export function fingerprintOf(key: string, algorithm: string): string {
  if (!getHashes().includes(algorithm.toLowerCase()))
    throw new SaltError('invalid-argument', `"${algorithm}" is not a hash`);
  return createHash(algorithm)
    .update(key, 'base64')
    .digest('hex')
    .replace(/..(?!$)/g, '$&:');
}

/** A user could otherwise have root read or replace any file, by planting a link in their own home. */
function refusePlantedLinks(path: string): void {
  if (path !== dirname(path)) refusePlantedLinks(dirname(path));
  const link = lstatSync(path, { throwIfNoEntry: false });
  if (!link?.isSymbolicLink() || link.uid === 0 || statSync(path, { throwIfNoEntry: false })?.uid === link.uid) return;
  throw new SaltError('unsafe-link', `${path} is a user's link to something that is not theirs`);
}

/** `config` is from the user's home, with the tokens of sshd_config(5). */
export function userKeyFile(user: string, config: string): KeyFile {
  const owner = requireUser(user);
  const tokens = new Map([
    ['%%', '%'],
    ['%h', owner.home],
    ['%u', owner.name],
    ['%U', String(owner.uid)],
  ]);
  const path = resolve(
    owner.home,
    config.replace(/%./g, (token) => tokens.get(token) ?? token),
  );
  refusePlantedLinks(path);
  return { path, owner };
}

/** A new file is its user's alone, as sshd demands. One that exists keeps its owner and mode. */
export async function writeKeyFile({ path, owner }: KeyFile, lines: readonly string[]): Promise<void> {
  if (existsSync(path)) return writeLines(path, lines);
  if (!owner) return writeLines(path, lines, { mode: 0o644 });
  const folder = dirname(path);
  if (!existsSync(folder)) {
    if (!existsSync(dirname(folder))) throw new SaltError('no-home', `${dirname(folder)} does not exist`);
    mkdirSync(folder, 0o700);
    chownSync(folder, owner.uid, owner.gid);
  }
  await writeLines(path, lines, { mode: 0o600, uid: owner.uid, gid: owner.gid, followLinks: false });
}
