import { SaltError } from '@salt-ts/core/internal';
import { DatabaseError } from '../database/access.js';
import { splitCommas } from '../host/operands.js';
import { identifier, literal, type Psql } from './psql.js';

/** For each kind of object: its catalog, the prefix of the columns there, its letter for acldefault, and what ALL is. */
const KINDS = {
  table: ['pg_class', 'rel', 'r', ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'TRUNCATE', 'REFERENCES', 'TRIGGER']],
  sequence: ['pg_class', 'rel', 's', ['SELECT', 'UPDATE', 'USAGE']],
  function: ['pg_proc', 'pro', 'f', ['EXECUTE']],
  schema: ['pg_namespace', 'nsp', 'n', ['USAGE', 'CREATE']],
  tablespace: ['pg_tablespace', 'spc', 't', ['CREATE']],
  language: ['pg_language', 'lan', 'l', ['USAGE']],
  database: ['pg_database', 'dat', 'd', ['CREATE', 'TEMPORARY', 'CONNECT']],
} as const;

export interface Target {
  readonly object_name: string;
  readonly object_type: keyof typeof KINDS | 'group';
  readonly prepend: string;
}

export interface Grant extends Target {
  readonly name: string;
  readonly privileges?: readonly string[] | undefined;
  readonly grant_option?: boolean | undefined;
}

/** Roles, each with its privileges and whether it may pass them on. */
type Holders = Map<string, Map<string, boolean>>;

/** Stands for membership, so that a group is handled as any other object. */
const MEMBER = 'MEMBER';

function inSchema({ object_type }: Target): boolean {
  return object_type === 'table' || object_type === 'sequence' || object_type === 'function';
}

function aclQuery(target: Target): string {
  const { object_type: type, object_name: name, prepend } = target;
  if (type === 'group') {
    return `SELECT quote_ident(rolname) AS object, pg_get_userbyid(member) AS role, '${MEMBER}' AS privilege,
      admin_option AS grantable FROM pg_roles g LEFT JOIN pg_auth_members ON roleid = g.oid WHERE rolname = ${literal(name)}`;
  }
  const [catalog, prefix, letter] = KINDS[type];
  const isSignature = type === 'function' && name.includes('(');
  const qualified = name.split('(')[0]?.includes('.') ? name : `${identifier(prepend)}.${name}`;
  const conditions = isSignature
    ? [`o.oid = to_regprocedure(${literal(qualified)})`]
    : [
        inSchema(target) && name === 'ALL' ? '' : `${prefix}name = ${literal(name)}`,
        inSchema(target) ? `${prefix}namespace = to_regnamespace(${literal(identifier(prepend))})` : '',
        type === 'table' ? "relkind IN ('r', 'p', 'v', 'm', 'f')" : type === 'sequence' ? "relkind = 'S'" : '',
      ];
  const cast = type === 'function' ? 'regprocedure' : 'regclass';
  const owner = type === 'database' ? 'datdba' : `${prefix}owner`;
  return `SELECT ${inSchema(target) ? `o.oid::${cast}` : `quote_ident(${prefix}name)`} AS object,
      CASE grantee WHEN 0 THEN 'public' ELSE pg_get_userbyid(grantee) END AS role,
      privilege_type AS privilege, is_grantable AS grantable
    FROM ${catalog} o LEFT JOIN aclexplode(coalesce(${prefix}acl, acldefault('${letter}', ${owner}))) ON true
    WHERE ${conditions.filter(Boolean).join(' AND ')}`;
}

/** The holders of each object that the target covers, by the object's name as the server quotes it. */
export async function readHolders(psql: Psql, target: Target): Promise<Map<string, Holders>> {
  const objects = new Map<string, Holders>();
  for (const row of await psql.rows(aclQuery(target))) {
    const [object = '', role = '', privilege = '', grantable] = row.values();
    const holders: Holders = objects.get(object) ?? new Map();
    objects.set(object, holders);
    if (role === '') continue;
    const held = holders.get(role) ?? new Map<string, boolean>();
    holders.set(role, held.set(privilege, grantable === 't' || held.get(privilege) === true));
  }
  return objects;
}

function wantedPrivileges({ object_type: type, privileges = [] }: Grant): string[] {
  const words = splitCommas(privileges).map((word) => word.toUpperCase().replace(/^TEMP$/, 'TEMPORARY'));
  if (type === 'group') {
    if (words.length > 0) throw new SaltError('invalid-argument', 'membership of a group takes no "privileges"');
    return [MEMBER];
  }
  const known = ['ALL', ...KINDS[type][3], ...(type === 'table' ? ['MAINTAIN'] : [])];
  if (words.length === 0 || words.some((word) => !known.includes(word))) {
    throw new SaltError('invalid-argument', `"privileges" on a ${type} must be some of ${known.join(', ')}`);
  }
  return words.includes('ALL') ? ['ALL'] : words;
}

/** The statements that grant or revoke what is not so yet. */
export async function privilegeStatements(psql: Psql, verb: 'GRANT' | 'REVOKE', grant: Grant): Promise<string[]> {
  const { object_type: type, object_name, grant_option } = grant;
  const words = wantedPrivileges(grant);
  const each: readonly string[] = type !== 'group' && words[0] === 'ALL' ? KINDS[type][3] : words;
  const role = grant.name === 'PUBLIC' ? 'public' : grant.name;
  const objects = await readHolders(psql, grant);
  if (objects.size === 0 && verb === 'GRANT' && !(inSchema(grant) && object_name === 'ALL')) {
    throw new DatabaseError('refused', `there is no ${type} ${object_name}`);
  }
  return [...objects].flatMap(([object, holders]) => {
    const held = holders.get(role);
    const what = type === 'group' ? object : `${words.join(', ')} ON ${type} ${object}`;
    if (verb === 'REVOKE') return each.some((one) => held?.has(one)) ? `REVOKE ${what} FROM ${identifier(role)}` : [];
    if (each.every((one) => (grant_option ? held?.get(one) : held?.has(one)))) return [];
    const option = grant_option ? ` WITH ${type === 'group' ? 'ADMIN' : 'GRANT'} OPTION` : '';
    return `GRANT ${what} TO ${identifier(role)}${option}`;
  });
}
