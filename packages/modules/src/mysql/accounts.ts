import { createHash } from 'node:crypto';
import type { Context } from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { DatabaseError } from '../database/access.js';
import { resolveLogin } from './login.js';
import { administer, connected, literal, type Row, type Session } from './session.js';

export interface Account {
  readonly user: string;
  readonly host: string;
}

export interface Credentials extends Account {
  readonly password?: string | undefined;
  readonly password_hash?: string | undefined;
  readonly unix_socket: boolean;
  readonly password_column?: string | undefined;
  readonly allow_passwordless?: boolean;
  readonly auth_plugin?: string;
  readonly connection: Dict;
}

export const NO_PASSWORD = 'give "password" or "password_hash", or set "allow_passwordless" or "unix_socket"';

export function accountName({ user, host }: Account): string {
  return `${literal(user)}@${literal(host)}`;
}

export function lacksPassword({ password, password_hash, allow_passwordless, unix_socket }: Credentials): boolean {
  return !password && !password_hash && !allow_passwordless && !unix_socket;
}

export async function readAccount(session: Session, { user, host }: Account): Promise<Row | undefined> {
  const where = `User = ${literal(user)} AND Host = ${literal(host.toLowerCase())}`;
  return (await session.rows(`SELECT * FROM mysql.user WHERE ${where}`))[0];
}

function nativeHash(password: string): string {
  const once = createHash('sha1').update(password).digest();
  return `*${createHash('sha1').update(once).digest('hex').toUpperCase()}`;
}

export async function canLogIn(context: Context, connection: Dict, user: string, password = ''): Promise<boolean> {
  try {
    return await connected(context, connection, { user, password, database: '' }, async () => true);
  } catch (error) {
    if (error instanceof DatabaseError && error.kind === 'denied') return false;
    throw error;
  }
}

/** Whether an account logs in as wanted. With no password given, that is without one. */
export async function hasCredentials(context: Context, row: Row, wanted: Credentials): Promise<boolean> {
  const { password, password_hash, password_column } = wanted;
  const plugin = row.get('plugin') ?? '';
  const stored = password_column ? row.get(password_column) : row.get('authentication_string') || row.get('Password');
  if (password) {
    if (plugin === '' || plugin === 'mysql_native_password') return stored === nativeHash(password);
    // These hashes are salted, so only the server can tell.
    return plugin.includes('sha') && canLogIn(context, wanted.connection, wanted.user, password);
  }
  if (password_hash) return stored === password_hash;
  return wanted.unix_socket ? plugin.endsWith('_socket') : !stored;
}

/** As `administer`. An account that manages its own password may have the new one already, so that is tried too. */
export async function administerAccount<T>(
  context: Context,
  { connection, user, password }: Credentials,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  try {
    return await administer(context, connection, work);
  } catch (error) {
    const isDenied = error instanceof DatabaseError && error.kind === 'denied';
    if (!isDenied || !password || (await resolveLogin(context, connection)).user !== user) throw error;
    return administer(context, new Map([...connection, ['connection_pass', password]]), work);
  }
}

function identification(wanted: Credentials, isMariaDb: boolean): string {
  const { password, password_hash, unix_socket, auth_plugin } = wanted;
  if (!password && !password_hash) {
    return unix_socket ? `WITH ${isMariaDb ? 'unix_socket' : 'auth_socket'}` : "BY ''";
  }
  if (isMariaDb) return `BY PASSWORD ${literal(password ? nativeHash(password) : (password_hash ?? ''))}`;
  if (!password) return `WITH ${literal(auth_plugin ?? 'mysql_native_password')} AS ${literal(password_hash ?? '')}`;
  return `${auth_plugin ? `WITH ${literal(auth_plugin)} ` : ''}BY ${literal(password)}`;
}

export async function writeAccount(session: Session, verb: 'CREATE' | 'ALTER', wanted: Credentials): Promise<true> {
  if (lacksPassword(wanted)) throw new DatabaseError('refused', NO_PASSWORD);
  const how = identification(wanted, (await session.version()).includes('MariaDB'));
  return session.run(`${verb} USER ${accountName(wanted)} IDENTIFIED ${how}`, wanted.password ?? wanted.password_hash);
}

export function dropAccount(session: Session, account: Account): Promise<true> {
  return session.run(`DROP USER ${accountName(account)}`);
}
