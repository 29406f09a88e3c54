import { isDict, repr, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { type Account, accountName, readAccount } from './accounts.js';
import { identifier, literal, type Session } from './session.js';

export interface Grant extends Account {
  readonly grant: readonly string[];
  readonly database: string;
  readonly grant_option: boolean;
  readonly escape: boolean;
}

const ALL = 'ALL PRIVILEGES';
const OPTION = 'GRANT OPTION';
/** Names that a server takes, and then shows under another. */
const SHOWN_AS = new Map([
  ['REPLICATION CLIENT', 'BINLOG MONITOR'],
  ['REPLICATION REPLICA', 'REPLICATION SLAVE'],
  ['REPLICA MONITOR', 'SLAVE MONITOR'],
]);
/** MySQL 8 spells ALL out on `*.*`. An account with these has had it. */
const SIGNS_OF_ALL = ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'DROP', 'SHUTDOWN', 'FILE', 'SUPER', 'CREATE ROLE'];

function unquote(name: string): string {
  return /^`.*`$/s.test(name) ? name.slice(1, -1).replaceAll('``', '`') : name;
}

/** Each privilege in one spelling that is safe in SQL. One on several columns becomes one for each. */
export function parsePrivileges(text: string): string[] {
  return (text.match(/(?:\([^)]*\)|[^,])+/g) ?? []).flatMap((item) => {
    const [, words, columns] = /^([a-z][\w\s]*)(?:\((.+)\))?$/is.exec(item.trim()) ?? [];
    if (words === undefined) throw new SaltError('invalid-argument', `${repr(item.trim())} is no MySQL privilege`);
    const name = words.trim().toUpperCase().replace(/\s+/g, ' ').replace(/^ALL$/, ALL);
    return columns?.split(',').map((column) => `${name} (${identifier(unquote(column.trim()).toLowerCase())})`) ?? name;
  });
}

/** The part after ON, as SHOW GRANTS prints it. */
export function grantTarget({ database, escape }: Pick<Grant, 'database' | 'escape'>): string {
  const [, schema, table] = /^(.+)\.(`[^`]*`|[^.]+)$/s.exec(database) ?? [];
  if (schema === undefined || table === undefined) {
    throw new SaltError('invalid-argument', `"database" must name its tables too, as in ${database}.*`);
  }
  // In a grant on a whole database, an underscore would match any character.
  const exact = table === '*' ? schema.replaceAll('_', '\\_') : schema;
  const names = escape ? [exact, table] : [unquote(schema), unquote(table)];
  return names.map((name) => (name === '*' ? name : identifier(name))).join('.');
}

/** An account's GRANT statements, less the hash of its password. */
export async function listGrants(session: Session, account: Account): Promise<string[] | undefined> {
  if (!(await readAccount(session, account))) return undefined;
  const lines = await session.texts(`SHOW GRANTS FOR ${accountName(account)}`);
  return lines.map((line) => line.replace(/ IDENTIFIED (?:BY|VIA) .*?(?= REQUIRE | WITH |$)/s, ''));
}

/** What the account holds on the grant's target. */
export async function heldPrivileges(session: Session, grant: Grant): Promise<Set<string>> {
  const marker = ` ON ${grantTarget(grant)} TO `;
  const lines = ((await listGrants(session, grant)) ?? []).filter((line) => line.includes(marker));
  return new Set(
    lines.flatMap((line) => [
      ...parsePrivileges(line.slice('GRANT '.length, line.indexOf(marker))),
      ...(line.includes(` WITH ${OPTION}`) ? [OPTION] : []),
    ]),
  );
}

function wantedPrivileges({ grant, grant_option }: Grant): string[] {
  return [...parsePrivileges(grant.join(',')), ...(grant_option ? [OPTION] : [])];
}

function holds(held: ReadonlySet<string>, privilege: string): boolean {
  if (held.has(privilege) || held.has(SHOWN_AS.get(privilege) ?? privilege)) return true;
  if (privilege === ALL) return SIGNS_OF_ALL.every((one) => held.has(one));
  return privilege !== OPTION && held.has(ALL);
}

export function holdsAll(held: ReadonlySet<string>, grant: Grant): boolean {
  // USAGE is the name for no privilege. On a database it leaves no trace.
  const isNothing = (one: string): boolean => one === 'USAGE' && (held.size > 0 || grant.database !== '*.*');
  return wantedPrivileges(grant).every((one) => isNothing(one) || holds(held, one));
}

/** Those of the grant's privileges that there are to revoke. */
export function revocable(held: ReadonlySet<string>, grant: Grant): string[] {
  return wantedPrivileges(grant).filter((one) => one !== 'USAGE' && holds(held, one));
}

function tlsRequirement(option: Value): string {
  const entries = (Array.isArray(option) ? option : [option]).flatMap((item) => (isDict(item) ? [...item] : []));
  const wanted = entries
    .filter(([, value]) => truthy(value))
    .map(([key, value]) => [str(key).toUpperCase(), str(value)]);
  const details = wanted.flatMap(([key = '', value = '']) => {
    if (key === 'SSL' || key === 'X509') return [];
    if (['CIPHER', 'ISSUER', 'SUBJECT'].includes(key)) return `${key} ${literal(value)}`;
    throw new SaltError('invalid-argument', `"ssl_option" takes SSL, X509, CIPHER, ISSUER and SUBJECT, not ${key}`);
  });
  // Each of these implies the next, and the server takes only one kind.
  return details.join(' AND ') || (['X509', 'SSL'].find((kind) => wanted.some(([key]) => key === kind)) ?? '');
}

export async function addGrant(session: Session, grant: Grant, ssl: Value): Promise<true> {
  const [requirement, account] = [tlsRequirement(ssl), accountName(grant)];
  const privileges = parsePrivileges(grant.grant.join(',')).join(', ');
  if (requirement) await session.run(`ALTER USER ${account} REQUIRE ${requirement}`);
  const option = grant.grant_option ? ` WITH ${OPTION}` : '';
  return session.run(`GRANT ${privileges} ON ${grantTarget(grant)} TO ${account}${option}`);
}

export async function revoke(session: Session, grant: Grant, privileges = wantedPrivileges(grant)): Promise<true> {
  // ALL cannot share a statement with another privilege, and the option goes first, while there is a grant to hold it.
  for (const some of [privileges.filter((one) => one === OPTION), privileges.filter((one) => one !== OPTION)]) {
    if (some.length === 0) continue;
    await session.run(`REVOKE ${some.join(', ')} ON ${grantTarget(grant)} FROM ${accountName(grant)}`);
  }
  return true;
}
