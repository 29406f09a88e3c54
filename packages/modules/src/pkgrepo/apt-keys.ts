import { createHash } from 'node:crypto';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Context, RepoOptions } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../host/atomic-write.js';
import { fetchSource } from '../host/fetch-source.js';
import { operand, splitCommas } from '../host/operands.js';
import { findProgram, mustRun } from '../host/run.js';

export type KeySource = Pick<RepoOptions, 'key_url' | 'key_text' | 'keyid' | 'keyserver' | 'aptkey'>;

export function namesKey({ key_url, key_text, keyid }: KeySource): boolean {
  return [key_url, key_text, keyid].some((source) => source?.length);
}

/** OpenPGP keys in binary, whether they come so or in ASCII armour (RFC 9580, section 6). */
export function dearmor(content: Buffer): Buffer {
  const blocks = [...content.toString('latin1').matchAll(/-----BEGIN PGP PUBLIC KEY BLOCK-----(.*?)-----END/gs)];
  const isData = (line: string): boolean => !line.includes(':') && !/^=.{4}$/.test(line);
  const decode = ([, body = '']: RegExpExecArray): Buffer =>
    Buffer.from(
      body
        .split('\n')
        .map((line) => line.trim())
        .filter(isData)
        .join(''),
      'base64',
    );
  const binary = blocks.length > 0 ? Buffer.concat(blocks.map(decode)) : content;
  // The first byte of a public-key packet, in the new format and the old.
  if ([0xc6, 0x98, 0x99, 0x9a].includes(binary[0] ?? 0)) return binary;
  throw new SaltError('bad-key', 'the signing key is not an OpenPGP public key');
}

async function receiveKeys(keyserver: string | undefined, keyids: readonly string[]): Promise<Buffer> {
  if (keyserver === undefined) throw new SaltError('missing-argument', '"keyid" needs a "keyserver"');
  const ids = splitCommas(keyids).map((id) => operand('key', id));
  const home = mkdtempSync(join(tmpdir(), 'salt-ts-keys-'));
  try {
    await mustRun(['gpg', '--homedir', home, '--batch', '--keyserver', keyserver, '--recv-keys', ...ids]);
    return Buffer.from(await mustRun(['gpg', '--homedir', home, '--batch', '--armor', '--export', ...ids]));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

/** Stores the keys in `keyring`, or where apt trusts them for every repository. */
export async function addKeys(
  context: Context,
  saltenv: string,
  source: KeySource,
  keyring: string | undefined,
): Promise<void> {
  const keys: Buffer[] = [];
  for (const url of source.key_url ?? []) keys.push(readFileSync(await fetchSource(context, url, saltenv)));
  if (source.key_text) keys.push(Buffer.from(source.key_text));
  if (keys.length === 0) keys.push(await receiveKeys(source.keyserver, source.keyid ?? []));
  const binary = Buffer.concat(keys.map(dearmor));
  if (keyring === undefined && source.aptkey && findProgram('apt-key') && findProgram('gpg')) {
    await mustRun(['apt-key', 'add', '-'], { stdin: binary });
    return;
  }
  const path =
    keyring ?? `/etc/apt/trusted.gpg.d/salt-${createHash('sha256').update(binary).digest('hex').slice(0, 16)}.gpg`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
  // apt tells the two formats apart by the file's extension.
  await writeFileAtomically(path, path.endsWith('.asc') ? armor(binary) : binary, { mode: 0o644 });
}

function armor(binary: Buffer): string {
  let crc = 0xb704ce;
  for (const byte of binary) {
    crc ^= byte << 16;
    for (let bit = 0; bit < 8; bit++) crc = (crc << 1) ^ (crc & 0x800000 ? 0x1864cfb : 0);
  }
  const checksum = Buffer.from([crc >> 16, crc >> 8, crc]).toString('base64');
  const body = binary.toString('base64').replace(/.{1,64}/g, '$&\n');
  return `-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n${body}=${checksum}\n-----END PGP PUBLIC KEY BLOCK-----\n`;
}

export async function deleteKeys(keyids: readonly string[]): Promise<void> {
  for (const id of splitCommas(keyids)) await mustRun(['apt-key', 'del', operand('key', id)]);
}
