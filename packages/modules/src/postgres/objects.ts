import { type Dict, str } from '@salt-ts/core/internal';
import { clause, identifier, literal, type Psql, type Row } from './psql.js';

type Listing = Promise<Map<string, Row>>;
type Texts<K extends string> = { readonly [P in K]?: string | undefined };

export function listDatabases(psql: Psql): Listing {
  return psql.table(`
    SELECT datname AS key, pg_get_userbyid(datdba) AS "Owner", pg_encoding_to_char(encoding) AS "Encoding",
      datcollate AS "Collate", datctype AS "Ctype", datacl AS "Access privileges", spcname AS "Tablespace"
    FROM pg_database JOIN pg_tablespace t ON t.oid = dattablespace`);
}

export function createDatabase(
  psql: Psql,
  name: string,
  settings: Texts<'owner' | 'template' | 'tablespace' | 'encoding' | 'lc_collate' | 'lc_ctype'>,
): Promise<true> {
  const options = [
    ...(['owner', 'template', 'tablespace'] as const).map((key) => clause(key, settings[key])),
    ...(['encoding', 'lc_collate', 'lc_ctype'] as const).map((key) => clause(key, settings[key], literal)),
  ];
  return psql.run([`CREATE DATABASE ${identifier(name)}${options.join('')}`]);
}

export async function alterDatabase(
  psql: Psql,
  name: string,
  { owner, tablespace, owner_recurse }: Texts<'owner' | 'tablespace'> & { readonly owner_recurse: boolean },
): Promise<true> {
  if (owner && owner_recurse) await giveContents(psql.inDatabase(name), owner);
  const actions = [clause('OWNER TO', owner), clause('SET TABLESPACE', tablespace)].filter(Boolean);
  return psql.run(actions.map((action) => `ALTER DATABASE ${identifier(name)}${action}`));
}

/** Tables come before sequences, as a sequence that belongs to a column can only follow its table. */
export function giveContents(psql: Psql, owner: string): Promise<true> {
  return psql.run([
    'BEGIN',
    `WITH spaces AS (SELECT oid, nspname FROM pg_namespace WHERE nspname !~ '^pg_' AND nspname <> 'information_schema')
    SELECT format('ALTER %s OWNER TO %I', object, ${literal(owner)}) FROM (
      SELECT 0, format('SCHEMA %I', nspname) FROM spaces
      UNION ALL SELECT CASE relkind WHEN 'S' THEN 2 ELSE 1 END, format('TABLE %s', oid::regclass) FROM pg_class
        WHERE relkind IN ('r', 'p', 'v', 'm', 'f', 'S') AND relnamespace IN (SELECT oid FROM spaces)
      UNION ALL SELECT 3, format('ROUTINE %s', oid::regprocedure) FROM pg_proc
        WHERE pronamespace IN (SELECT oid FROM spaces)
    ) objects (turn, object) ORDER BY turn \\gexec\nCOMMIT`,
  ]);
}

export function dropDatabase(psql: Psql, name: string): Promise<true> {
  return psql.run([
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = ${literal(name)} AND pid <> pg_backend_pid()`,
    `DROP DATABASE ${identifier(name)}`,
  ]);
}

export function listTablespaces(psql: Psql): Listing {
  return psql.table(`
    SELECT spcname AS key, pg_get_userbyid(spcowner) AS "Owner", spcacl AS "ACL", spcoptions AS "Opts",
      pg_tablespace_location(oid) AS "Location" FROM pg_tablespace`);
}

function optionList(keyword: string, options: Dict | undefined): string {
  const pairs = Array.from(options ?? [], ([key, value]) => `${identifier(str(key))} = ${literal(str(value))}`);
  return pairs.length === 0 ? '' : ` ${keyword} (${pairs.join(', ')})`;
}

export function createTablespace(
  psql: Psql,
  name: string,
  location: string,
  { owner, options }: Texts<'owner'> & { readonly options?: Dict | undefined },
): Promise<true> {
  const settings = `${clause('OWNER', owner)} LOCATION ${literal(location)}${optionList('WITH', options)}`;
  return psql.run([`CREATE TABLESPACE ${identifier(name)}${settings}`]);
}

export function alterTablespace(
  psql: Psql,
  name: string,
  change: Texts<'new_name' | 'new_owner' | 'reset_option'> & { readonly set_option?: Dict | undefined },
): Promise<true> {
  const actions = [
    clause('OWNER TO', change.new_owner),
    optionList('SET', change.set_option),
    clause('RESET', change.reset_option, (option) => `(${identifier(option)})`),
    clause('RENAME TO', change.new_name),
  ];
  return psql.run(actions.filter(Boolean).map((action) => `ALTER TABLESPACE ${identifier(name)}${action}`));
}

export function dropTablespace(psql: Psql, name: string): Promise<true> {
  return psql.run([`DROP TABLESPACE ${identifier(name)}`]);
}

export function listSchemas(psql: Psql): Listing {
  return psql.table('SELECT nspname AS key, pg_get_userbyid(nspowner) AS owner, nspacl AS acl FROM pg_namespace');
}

export function createSchema(psql: Psql, name: string, owner: string | undefined): Promise<true> {
  return psql.run([`CREATE SCHEMA ${identifier(name)}${clause('AUTHORIZATION', owner)}`]);
}

export function dropSchema(psql: Psql, name: string): Promise<true> {
  return psql.run([`DROP SCHEMA ${identifier(name)}`]);
}

export function availableExtensions(psql: Psql): Listing {
  return psql.table('SELECT name AS key, * FROM pg_available_extensions');
}

export function installedExtensions(psql: Psql): Listing {
  return psql.table(`
    SELECT extname AS key, e.*, nspname AS schema_name FROM pg_extension e JOIN pg_namespace n ON n.oid = extnamespace`);
}

/** The statements that bring an extension to what is wanted: none if it is so already. */
export function extensionStatements(
  wanted: Texts<'schema' | 'ext_version'> & { readonly name: string; readonly if_not_exists: boolean },
  installed: Row | undefined,
): string[] {
  const { schema, ext_version: version } = wanted;
  const name = identifier(wanted.name);
  if (!installed) {
    const guard = wanted.if_not_exists ? 'IF NOT EXISTS ' : '';
    return [`CREATE EXTENSION ${guard}${name}${clause('SCHEMA', schema)}${clause('VERSION', version, literal)}`];
  }
  const actions = [
    schema === installed.get('schema_name') ? '' : clause('SET SCHEMA', schema),
    version === installed.get('extversion') ? '' : clause('UPDATE TO', version, literal),
  ];
  return actions.filter(Boolean).map((action) => `ALTER EXTENSION ${name}${action}`);
}

export function dropExtension(
  psql: Psql,
  args: { name: string; if_exists: boolean; cascade: boolean | undefined; restrict: boolean | undefined },
): Promise<true> {
  const reach = args.cascade && !args.restrict ? 'CASCADE' : 'RESTRICT';
  return psql.run([`DROP EXTENSION ${args.if_exists ? 'IF EXISTS ' : ''}${identifier(args.name)} ${reach}`]);
}
