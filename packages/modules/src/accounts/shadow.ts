import { randomBytes } from 'node:crypto';
import { SaltError } from '@salt-ts/core/internal';
import { readLines } from '../host/line-file.js';
import { operand } from '../host/operands.js';
import { mustRun } from '../host/run.js';

const DAY_MS = 86_400_000;

/** Each argument about ageing, with its field in `shadow.info` and its option of chage. */
export const AGEING = {
  date: ['lstchg', '--lastday'],
  mindays: ['min', '--mindays'],
  maxdays: ['max', '--maxdays'],
  inactdays: ['inact', '--inactive'],
  warndays: ['warn', '--warndays'],
  expire: ['expire', '--expiredate'],
} as const;

export type AgeingKey = keyof typeof AGEING;

/** An empty field is -1. */
export type Shadow = { readonly name: string; readonly passwd: string } & Record<(typeof AGEING)[AgeingKey][0], number>;

export function readShadows(): Shadow[] {
  const days = (field?: string): number => (field ? Number(field) : -1);
  return readLines('/etc/shadow')
    .filter((line) => line.includes(':'))
    .map((line) => {
      const [name = '', passwd = '', lstchg, min, max, warn, inact, expire] = line.split(':');
      return {
        name,
        passwd,
        lstchg: days(lstchg),
        min: days(min),
        max: days(max),
        warn: days(warn),
        inact: days(inact),
        expire: days(expire),
      };
    });
}

export function findShadow(name: string): Shadow | undefined {
  return readShadows().find((shadow) => shadow.name === name);
}

export function toDays(key: string, value: string | number): number {
  const text = String(value);
  const days = /^\d{4}-\d\d-\d\d$/.test(text)
    ? Date.parse(text) / DAY_MS
    : /^(-1|\d+)$/.test(text)
      ? Number(text)
      : NaN;
  if (Number.isNaN(days))
    throw new SaltError('invalid-argument', `"${key}" must be a number of days, a date as YYYY-MM-DD, or -1`);
  return days;
}

export async function setAgeing(name: string, ageing: ReadonlyMap<AgeingKey, number>): Promise<void> {
  const flags = Array.from(ageing, ([key, days]) => `${AGEING[key][1]}=${days}`);
  if (flags.length > 0) await mustRun(['chage', ...flags, '--', operand('user', name)]);
}

export function checkHash(hash: string): string {
  if (/[:\n\r\0]/.test(hash))
    throw new SaltError('invalid-argument', 'a password hash cannot hold a colon or a line break');
  return hash;
}

/** The hash goes through a pipe, where other users cannot see it. */
export async function setHash(name: string, hash: string): Promise<void> {
  if (operand('user', name).includes(':')) throw new SaltError('bad-name', `"${name}" is no user`);
  if (hash === '') await mustRun(['passwd', '--delete', '--', name]);
  else await mustRun(['chpasswd', '--encrypted'], { stdin: `${name}:${checkHash(hash)}\n` });
}

/** Unlocking an account that never had a password would leave it open to all, so that one stays locked. */
export function withLock(hash: string, locked: boolean): string {
  return locked ? hash.replace(/^!?/, '!') : hash.replace(/^!+(?=[^!])/, '');
}

/** `setting` is the start of a SHA-crypt hash, such as `$6$salt`. With no salt, a random one is used. */
export async function hashPassword(password: string, setting: string): Promise<string> {
  const [, kind, salt = ''] = /^(\$[56]\$(?:rounds=\d+\$)?)([./\dA-Za-z]*)(?:\$.*)?$/.exec(setting) ?? [];
  if (kind === undefined) throw new SaltError('invalid-argument', 'a salt may hold only letters, digits, "." and "/"');
  const { encrypt } = await import('unixcrypt');
  return encrypt(password, kind + (salt || randomBytes(12).toString('base64').replaceAll('+', '.')));
}
