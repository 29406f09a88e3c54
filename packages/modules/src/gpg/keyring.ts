import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { type Dict, repr, SaltError, str } from '@salt-ts/core/internal';
import { lookupUser } from '../host/accounts.js';
import { flagsIf, optionIf } from '../host/operands.js';
import type { RunOptions } from '../host/run.js';

export interface KeyringArguments {
  readonly user: string | undefined;
  readonly gnupghome: string | undefined;
  readonly keyring: string | undefined;
}

export type Key = {
  keyid: string;
  fingerprint: string;
  uids: string[];
  expires: string | undefined;
  created: string | undefined;
  keyLength: string;
  ownerTrust: string | undefined;
  trust: string | undefined;
};

/** By GnuPG's letters. Trees compare these words. */
const TRUST: Readonly<Record<string, string>> = {
  '-': 'Unknown',
  q: 'Unknown',
  e: 'Expired',
  n: 'Not Trusted',
  m: 'Marginally Trusted',
  f: 'Fully Trusted',
  u: 'Ultimately Trusted',
  r: 'Revoked',
};

/** gpg makes a user's own folder when it is missing, but no other. */
function saltsHome(opts: Dict): string {
  const home = join(str(opts.get('config_dir') ?? ''), 'gpgkeys');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  return home;
}

/** How to run gpg on a keyring. It runs as the keyring's user, so that the files that it makes are theirs. */
export function gpgCall(
  opts: Dict,
  { user, gnupghome, keyring }: KeyringArguments,
  words: readonly string[],
  stdin: string | Uint8Array = '',
): [string[], RunOptions] {
  const isSalts = user === 'salt';
  if (user !== undefined && !isSalts && !lookupUser(user))
    throw new SaltError('invalid-argument', `there is no user ${repr(user)}`);
  const home = gnupghome ?? (isSalts ? saltsHome(opts) : undefined);
  const place = [
    ...optionIf('--homedir', home),
    ...flagsIf(keyring !== undefined, '--no-default-keyring'),
    ...optionIf('--keyring', keyring),
  ];
  return [['gpg', '--batch', '--no-tty', ...place, ...words], { stdin, user: isSalts ? undefined : user }];
}

function localDate(seconds: string | undefined): string | undefined {
  if (!seconds) return undefined;
  const date = new Date(Number(seconds) * 1000);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Reads what `--with-colons` lists. */
export function parseKeys(listing: string): Key[] {
  const keys: Key[] = [];
  for (const line of listing.split('\n')) {
    const [kind, trust = '', keyLength = '', , keyid = '', created, expires, , ownerTrust = '', text = ''] =
      line.split(':');
    const key = keys.at(-1);
    if (kind === 'pub' || kind === 'sec') {
      const dates = { expires: localDate(expires), created: localDate(created) };
      keys.push({
        keyid,
        fingerprint: '',
        uids: [],
        ...dates,
        keyLength,
        ownerTrust: TRUST[ownerTrust],
        trust: TRUST[trust],
      });
    } else if (key && kind === 'fpr') key.fingerprint ||= text;
    else if (kind === 'uid')
      key?.uids.push(
        text.replace(/\\x([\da-f]{2})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16))),
      );
  }
  return keys;
}
