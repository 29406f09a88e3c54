import { p } from '../../params.js';

export const user = p.string('The role to connect as. By default the `postgres.user` setting.').unsettable();
export const host = p.string('The server, or the folder of its socket. By default `postgres.host`.').unsettable();
export const port = p.string('Its port. By default `postgres.port`.').unsettable();
export const maintenance_db = p
  .string('The database to connect to. By default `postgres.maintenance_db`.')
  .unsettable();
export const password = p.string('The password to connect with. By default `postgres.pass`.').unsettable();
export const runas = p.string('The system user that runs psql: `postgres` for a local server.').optional();

export const server = { user, host, port, maintenance_db, password };
export const connection = { ...server, runas };

/** States, and the schema functions, have other names for the same things, in two orders. */
export const schemaConnection = { user: runas, db_user: user, db_password: password, db_host: host, db_port: port };
export const stateConnection = {
  user: runas,
  maintenance_db,
  db_password: password,
  db_host: host,
  db_port: port,
  db_user: user,
};

export const createdb = p.bool('May create databases.').optional();
export const createroles = p.bool('May create roles.').optional();
export const superuser = p.bool('Is a superuser.').optional();
export const replication = p.bool('May stream the write-ahead log.').optional();
export const inherit = p.bool('Has the privileges of its groups.').optional();
export const login = p.bool('May log in.').optional();
export const connlimit = p.int('How many connections it may have at once.').optional();
export const encrypted = p.any('How to hash the password: `md5` (the default) or `scram-sha-256`.').optional();
export const rolepassword = p.any("The role's password, or its hash. False removes it.").optional();
export const valid_until = p.string('When the password expires.').optional();
export const groups = p.strings('Roles that it is a member of, as a list or with commas.').optional();

export const owner = p.string('The role that owns it.').optional();
export const owner_recurse = p.bool('Give the owner all that the database holds, too.').default(false);
export const tablespace = p.string('The tablespace that holds it.').optional();
export const template = p.string('The database to copy.').optional();
export const locales = {
  encoding: p.string('The character encoding.').optional(),
  lc_collate: p.string('The locale for sorting.').optional(),
  lc_ctype: p.string('The locale for classes of characters.').optional(),
};

export const extensionCreation = {
  if_not_exists: p.bool('Accept an extension that appeared in the meantime.').default(true),
  schema: p.string('The schema for its objects.').optional(),
  ext_version: p.string('The version.').optional(),
  from_version: p.unsupported('PostgreSQL 13 dropped CREATE EXTENSION FROM.'),
};
export const extensionRemoval = {
  if_exists: p.bool('Accept an extension that is already gone.').default(true),
  restrict: p.bool('Refuse when other objects depend on it, which is the default.').optional(),
  cascade: p.bool('Drop the objects that depend on it.').optional(),
};

export const object_type = p.choice(
  ['table', 'sequence', 'schema', 'tablespace', 'language', 'database', 'group', 'function'],
  'The kind of object.',
);
export const privilegeTarget = {
  name: p.string('The role.'),
  object_name: p.string('The object. `ALL` means every table, sequence or function of the schema.'),
  object_type,
  privileges: p.strings('Such as SELECT, or ALL. A group takes none.').optional(),
};
export const grant_option = p.bool('The role may pass the privileges on.').optional();
export const prepend = p.string('The schema of a table, sequence or function.').default('public');

export const clusterVersion = p.string('The major version of PostgreSQL.');
export const clusterSettings = {
  datadir: p.string('The folder for its data.').optional(),
  allow_group_access: p.bool("Let the owner's group read the data.").optional(),
  data_checksums: p.bool('Keep checksums of data pages.').optional(),
  wal_segsize: p.string('The size of a log segment, in megabytes.').optional(),
};
export const clusterPort = p.string('The port to listen on.').optional();
export const locale = p.string('The locale.').optional();
