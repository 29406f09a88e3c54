import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { type Dict, SaltError, str } from '@salt-ts/core/internal';
import { isSameSecret } from '../secrets.js';
import type { Authenticate, LoginAttempt } from './registry.js';

type Reader = (lines: readonly string[], attempt: LoginAttempt) => Promise<boolean>;

const hash = (algorithm: string, text: string, encoding: 'hex' | 'base64' = 'hex'): string =>
  createHash(algorithm).update(text).digest(encoding);

function option(options: Dict, name: string, fallback?: string): string {
  const value = options.get(name) ?? fallback;
  if (value === undefined) throw new SaltError('bad-config', `external_auth's "file" needs ^${name}`);
  return str(value);
}

const afterPrefix = (lines: readonly string[], prefix: string): string | undefined =>
  lines.find((line) => line.startsWith(prefix))?.slice(prefix.length);

const text: Reader = async (lines, { username, password, options }) => {
  const separator = option(options, 'field_separator', ':');
  const field = (line: string, name: string, fallback: string): string | undefined =>
    line.split(separator)[Number(option(options, name, fallback)) - 1];
  const line = lines.find((one) => field(one, 'username_field', '1') === username);
  const stored = line && field(line, 'password_field', '2');
  const hashType = option(options, 'hashtype', 'plaintext');
  return isSameSecret(hashType === 'plaintext' ? password : hash(hashType, password), stored ?? '');
};

const htdigest: Reader = async (lines, { username, password, options }) => {
  const prefix = `${username}:${option(options, 'realm')}:`;
  return isSameSecret(hash('md5', prefix + password), afterPrefix(lines, prefix) ?? '');
};

const htpasswd: Reader = async (lines, { username, password }) => {
  const stored = username.includes(':') ? undefined : afterPrefix(lines, `${username}:`)?.split(':')[0];
  if (stored === undefined) return false;
  if (stored.startsWith('{SHA}')) return isSameSecret(`{SHA}${hash('sha1', password, 'base64')}`, stored);
  if (/^\$2[aby]\$/.test(stored)) return (await import('bcryptjs')).compare(password, stored);
  const [, scheme, salt = ''] = /^\$(apr1|1|5|6)\$(.*)\$[^$]+$/.exec(stored) ?? [];
  if (!scheme)
    throw new SaltError('bad-config', `the htpasswd entry of ${username} is not bcrypt, apr1, SHA-1 or SHA-2`);
  const { runProgram } = await import('@salt-ts/modules/internal');
  const { stdout } = await runProgram(['openssl', 'passwd', `-${scheme}`, '-salt', salt, '-stdin'], {
    stdin: `${password}\n`,
  });
  return isSameSecret(stdout.trim(), stored);
};

const READERS = new Map(Object.entries({ text, htpasswd, htdigest }));

const auth: Authenticate = async (attempt) => {
  const fileType = option(attempt.options, 'filetype', 'text');
  const reader = READERS.get(fileType);
  if (!reader) throw new SaltError('bad-config', `^filetype is "${fileType}", and not text, htpasswd or htdigest`);
  const content = await readFile(option(attempt.options, 'filename'), 'utf8');
  // Trimming also takes a byte-order mark and a carriage return.
  const lines = content.split('\n').map((line) => line.trim());
  return (await reader(lines, attempt)) ? { groups: [] } : undefined;
};

export default { auth };
