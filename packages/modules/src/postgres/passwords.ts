import { createHash, createHmac, pbkdf2Sync, randomBytes } from 'node:crypto';
import { SaltError, type Value } from '@salt-ts/core/internal';

/** With `server`, the server's own `password_encryption` decides. */
export type Hashing = 'md5' | 'scram-sha-256' | 'server';

const SCRAM = /^SCRAM-SHA-256\$(\d+):([^$]+)\$/;
const MD5 = /^md5[\da-f]{32}$/;

export function hashingOf(encrypted: Value | undefined): Hashing {
  if (encrypted === undefined || encrypted === true || encrypted === 'md5') return 'md5';
  if (encrypted === false) return 'server';
  if (encrypted === 'scram-sha-256') return encrypted;
  throw new SaltError('invalid-argument', '"encrypted" must be md5, scram-sha-256, True or False');
}

function md5(role: string, password: string): string {
  return `md5${createHash('md5').update(`${password}${role}`).digest('hex')}`;
}

/** The verifier of RFC 5803, as pg_authid keeps it. */
function scram(password: string, salt: Buffer, rounds: number): string {
  const salted = pbkdf2Sync(password.normalize('NFKC'), salt, rounds, 32, 'sha256');
  const key = (name: string): Buffer => createHmac('sha256', salted).update(name).digest();
  const stored = createHash('sha256').update(key('Client Key')).digest('base64');
  return `SCRAM-SHA-256$${rounds}:${salt.toString('base64')}$${stored}:${key('Server Key').toString('base64')}`;
}

function isHash(password: string): boolean {
  return MD5.test(password) || SCRAM.test(password);
}

/** What to send for a password. Hashing it here keeps it out of the server's log. */
export function hashPassword(role: string, password: string, hashing: Hashing): string {
  if (hashing === 'server' || isHash(password)) return password;
  return hashing === 'md5' ? md5(role, password) : scram(password, randomBytes(16), 4096);
}

/** Whether the stored hash is of this password, and of the kind that was asked for. */
export function passwordMatches(role: string, password: string, hashing: Hashing, stored: string): boolean {
  if (isHash(password)) return password === stored;
  const [, rounds, salt] = SCRAM.exec(stored) ?? [];
  if (salt === undefined) return hashing !== 'scram-sha-256' && stored === md5(role, password);
  return hashing !== 'md5' && stored === scram(password, Buffer.from(salt, 'base64'), Number(rounds));
}
