import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import type { Context } from '@salt-ts/catalog/internal';
import { type Dict, didYouMean, messageOf, SaltError, str } from '@salt-ts/core/internal';
import type { ConnectionOptions } from 'mysql2/promise';
import { DatabaseError, setting } from '../database/access.js';

const KEYS = ['host', 'port', 'user', 'pass', 'db', 'unix_socket', 'charset', 'default_file', 'default_group'];
const USUAL_SOCKETS = ['/run/mysqld/mysqld.sock', '/var/lib/mysql/mysql.sock', '/run/mysql/mysql.sock'];
const FILE_KEYS = new Map(Object.entries({ password: 'pass', socket: 'unix_socket', database: 'db' }));

/** The settings in some groups of an option file such as debian.cnf, under our keys. */
export function parseOptionFile(text: string, groups: readonly string[]): Map<string, string> {
  const options = new Map<string, string>();
  let group = '';
  for (const line of text.split('\n').map((one) => one.trim())) {
    group = /^\[(.*)\]/.exec(line)?.[1] ?? group;
    const [, key, , quoted, bare = ''] = /^([\w-]+)\s*=\s*(?:(["'])(.*)\2|([^#]*))/.exec(line) ?? [];
    if (key && groups.includes(group)) options.set(FILE_KEYS.get(key) ?? key, quoted ?? bare.trim());
  }
  return options;
}

function readKeywords(keywords: Dict): Map<string, string> {
  const given = new Map<string, string>();
  for (const [keyword, value] of keywords) {
    const key = /^connection_(.*)/.exec(str(keyword))?.[1];
    if (key === undefined || value === null) continue;
    if (!KEYS.includes(key)) {
      const known = KEYS.map((one) => `connection_${one}`);
      const help = didYouMean(str(keyword), known) ?? `there are ${known.join(', ')}`;
      throw new SaltError('unknown-argument', `"${str(keyword)}" is no way to connect to MySQL`, { help });
    }
    given.set(key, str(value));
  }
  return given;
}

/** Arguments win over the `mysql.*` settings, and those over an option file. A file given as an argument stands alone. */
export async function resolveLogin(context: Context, keywords: Dict): Promise<ConnectionOptions> {
  const given = readKeywords(keywords);
  for (const key of given.has('default_file') ? [] : KEYS) {
    const value = given.get(key) ?? (await setting(context, `mysql.${key}`));
    if (value !== undefined) given.set(key, value);
  }
  const file = given.get('default_file');
  const text = file
    ? await readFile(file, 'utf8').catch((error: unknown) => {
        throw new DatabaseError('unreachable', `cannot read MySQL's option file: ${messageOf(error)}`);
      })
    : '';
  const login = new Map([...parseOptionFile(text, ['client', given.get('default_group') ?? 'client']), ...given]);
  const host = login.get('host') || 'localhost';
  // As in MySQL's own client, localhost means the socket.
  const socketPath = host === 'localhost' && (login.get('unix_socket') || USUAL_SOCKETS.find((one) => existsSync(one)));
  const [database, charset] = [login.get('db'), login.get('charset')];
  return {
    ...(socketPath ? { socketPath } : { host, port: Number(login.get('port') || 3306) }),
    user: login.get('user') || userInfo().username,
    password: login.get('pass') ?? '',
    ...(database && { database }),
    charset: charset && !/^utf-?8/i.test(charset) ? charset : 'utf8mb4',
  };
}
