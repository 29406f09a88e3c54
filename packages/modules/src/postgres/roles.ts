import { dict, type Dict, str, type Value } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';
import { hashingOf, hashPassword } from './passwords.js';
import { clause, identifier, literal, type Psql } from './psql.js';

/** Each yes-or-no attribute: its argument, SQL keyword, column, and key in a role's description. */
export const ATTRIBUTES = [
  ['superuser', 'SUPERUSER', 'rolsuper', 'superuser'],
  ['inherit', 'INHERIT', 'rolinherit', 'inherits privileges'],
  ['createroles', 'CREATEROLE', 'rolcreaterole', 'can create roles'],
  ['createdb', 'CREATEDB', 'rolcreatedb', 'can create databases'],
  ['login', 'LOGIN', 'rolcanlogin', 'can login'],
  ['replication', 'REPLICATION', 'rolreplication', 'replication'],
] as const;

export type RoleSettings = { readonly [K in (typeof ATTRIBUTES)[number][0]]?: boolean | undefined } & {
  readonly connlimit?: number | undefined;
  readonly encrypted?: Value | undefined;
  readonly rolepassword?: Value | undefined;
  readonly valid_until?: string | undefined;
  readonly groups?: readonly string[] | undefined;
};

/** Only a superuser may read the hashes. */
export async function listRoles(psql: Psql, withPasswords = false): Promise<Map<string, Dict>> {
  const table = await psql.table(`
    SELECT r.rolname AS key, r.*,
      (SELECT setconfig FROM pg_db_role_setting WHERE setrole = r.oid AND setdatabase = 0) AS settings,
      to_json(ARRAY(SELECT DISTINCT pg_get_userbyid(roleid) FROM pg_auth_members WHERE member = r.oid)) AS groups
    FROM ${withPasswords ? 'pg_authid' : 'pg_roles'} r`);
  const roles = new Map<string, Dict>();
  for (const [name, row] of table) {
    const description = dict({
      ...Object.fromEntries(ATTRIBUTES.map(([, , column, key]) => [key, row.get(column) === 't'])),
      'can update system catalogs': null,
      connections: Number(row.get('rolconnlimit')),
      'expiry time': row.get('rolvaliduntil') || null,
      'defaults variables': row.get('settings'),
      ...(withPasswords && { password: row.get('rolpassword') }),
      groups: JSON.parse(row.get('groups') ?? '[]') as string[],
    });
    roles.set(name, description);
  }
  return roles;
}

/** Creates or changes a role, with its memberships, all or nothing. */
export function writeRole(psql: Psql, verb: 'CREATE' | 'ALTER', name: string, settings: RoleSettings): Promise<true> {
  const { rolepassword, connlimit } = settings;
  const hashing = hashingOf(settings.encrypted);
  const secret = rolepassword === false ? '' : str(rolepassword ?? '');
  const options = [
    ...ATTRIBUTES.map(([key, word]) => (settings[key] === undefined ? '' : ` ${settings[key] ? '' : 'NO'}${word}`)),
    connlimit === undefined ? '' : ` CONNECTION LIMIT ${connlimit}`,
    rolepassword === false ? ' PASSWORD NULL' : '',
    clause('PASSWORD', secret && hashPassword(name, secret, hashing), literal),
    clause('VALID UNTIL', settings.valid_until, literal),
  ];
  const grants = splitCommas(settings.groups ?? []).map((group) => `GRANT ${identifier(group)} TO ${identifier(name)}`);
  return psql.run(['BEGIN', `${verb} ROLE ${identifier(name)}${options.join('')}`, ...grants, 'COMMIT'], secret);
}

export function dropRole(psql: Psql, name: string): Promise<true> {
  return psql.run([`DROP ROLE ${identifier(name)}`]);
}
