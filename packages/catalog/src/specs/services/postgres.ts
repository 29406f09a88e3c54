import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as shared from './postgres-params.js';

const { connection, server, runas, user, host, port, password, maintenance_db, schemaConnection, owner } = shared;
const { createdb, createroles, encrypted, superuser, inherit, login, connlimit, replication } = shared;
const { rolepassword, valid_until, groups, privilegeTarget, grant_option, prepend, tablespace } = shared;

const database = p.string('The database.');
const role = p.string('The role.');
const space = p.string('The tablespace.');
const extension = { name: p.string('The extension.'), ...connection };
const schema = { dbname: database, name: p.string('The schema.') };
const return_password = p.bool('Include the hash of the password.').default(false);
const lateConnection = { maintenance_db, user, host, port, password, runas };
const cluster = { version: shared.clusterVersion, name: p.string('The cluster.').default('main') };
const roleTail = { replication, rolepassword, valid_until, groups, runas };
const groupHead = { groupname: role, ...server, createdb, createroles, encrypted };
const groupTail = { superuser, replication, rolepassword, groups, runas };

export default defineSpecs('postgres', {
  version: { doc: "Give the server's version.", params: connection },
  psql_query: {
    doc: 'Give the rows of a query, as dicts of text. A query that fails is logged, and gives no rows.',
    params: {
      query: p.string('A SELECT, or a statement with RETURNING.'),
      ...connection,
      write: p.bool('Run it in a read-write transaction.').default(false),
    },
  },
  db_list: { doc: 'Describe each database.', params: connection },
  db_exists: { doc: 'Tell whether a database exists.', params: { name: database, ...connection } },
  db_create: {
    doc: 'Create a database.',
    params: { name: database, ...server, tablespace, ...shared.locales, owner, template: shared.template, runas },
  },
  db_alter: {
    doc: "Change a database's tablespace or owner.",
    params: { name: database, ...server, tablespace, owner, owner_recurse: shared.owner_recurse, runas },
  },
  db_remove: { doc: 'Drop a database, ending its sessions.', params: { name: database, ...connection } },
  owner_to: {
    doc: 'Give a role the schemas, tables, sequences, views and functions of a database.',
    params: { dbname: database, ownername: role, user, host, port, password, runas },
  },
  tablespace_list: { doc: 'Describe each tablespace.', params: connection },
  tablespace_exists: { doc: 'Tell whether a tablespace exists.', params: { name: space, ...connection } },
  tablespace_create: {
    doc: 'Create a tablespace.',
    params: {
      name: space,
      location: p.string('Its folder.'),
      options: p.dict('Settings such as `seq_page_cost`.').optional(),
      owner,
      ...connection,
    },
  },
  tablespace_alter: {
    doc: 'Change a tablespace.',
    params: {
      name: space,
      ...server,
      new_name: p.string('Its new name.').optional(),
      new_owner: owner,
      set_option: p.dict('Settings to make.').optional(),
      reset_option: p.string('A setting to undo.').optional(),
      runas,
    },
  },
  tablespace_remove: { doc: 'Drop a tablespace.', params: { name: space, ...connection } },
  user_list: { doc: 'Describe each role.', params: { ...connection, return_password } },
  role_get: { doc: 'Describe a role, or give None.', params: { name: role, ...connection, return_password } },
  user_exists: { doc: 'Tell whether a role exists.', params: { name: role, ...connection } },
  user_create: {
    doc: 'Create a role that may log in.',
    params: {
      username: role,
      ...server,
      createdb,
      createroles,
      inherit,
      login,
      connlimit,
      encrypted,
      superuser,
      ...roleTail,
    },
  },
  user_update: {
    doc: 'Change a role.',
    params: {
      username: role,
      ...server,
      createdb,
      createroles,
      encrypted,
      superuser,
      inherit,
      login,
      connlimit,
      ...roleTail,
    },
  },
  user_remove: { doc: 'Drop a role.', params: { username: role, ...connection } },
  group_create: { doc: 'Create a role that may not log in.', params: { ...groupHead, login, inherit, ...groupTail } },
  group_update: { doc: 'Change a role.', params: { ...groupHead, inherit, login, ...groupTail } },
  group_remove: { doc: 'Drop a role.', params: { groupname: role, ...connection } },
  available_extensions: { doc: 'Describe each extension that the server has files for.', params: connection },
  installed_extensions: { doc: 'Describe each extension of a database.', params: connection },
  get_available_extension: { doc: 'Describe an available extension, or give None.', params: extension },
  get_installed_extension: { doc: 'Describe an installed extension, or give None.', params: extension },
  is_available_extension: { doc: 'Tell whether an extension can be installed.', params: extension },
  is_installed_extension: { doc: 'Tell whether an extension is installed.', params: extension },
  create_extension: {
    doc: 'Install an extension, or bring it to a version and schema.',
    params: { name: extension.name, ...shared.extensionCreation, ...connection },
  },
  drop_extension: {
    doc: 'Drop an extension.',
    params: { name: extension.name, ...shared.extensionRemoval, ...connection },
  },
  schema_list: { doc: 'Describe each schema of a database.', params: { dbname: database, ...schemaConnection } },
  schema_get: { doc: 'Describe a schema, or give None.', params: { ...schema, ...schemaConnection } },
  schema_exists: { doc: 'Tell whether a schema exists.', params: { ...schema, ...schemaConnection } },
  schema_create: { doc: 'Create a schema.', params: { ...schema, owner, ...schemaConnection } },
  schema_remove: { doc: 'Drop an empty schema.', params: { ...schema, ...schemaConnection } },
  privileges_list: {
    doc: "Give each role's privileges on an object, and whether it may pass them on.",
    params: { name: p.string('The object.'), object_type: shared.object_type, prepend, ...lateConnection },
  },
  has_privileges: {
    doc: 'Tell whether a role was granted some privileges.',
    params: { ...privilegeTarget, grant_option, prepend, ...lateConnection },
  },
  privileges_grant: {
    doc: 'Grant privileges, or membership of a group.',
    params: { ...privilegeTarget, grant_option, prepend, ...lateConnection },
  },
  privileges_revoke: {
    doc: 'Revoke privileges, or membership of a group.',
    params: { ...privilegeTarget, prepend, ...lateConnection },
  },
  cluster_list: {
    doc: "List the clusters of Debian's postgresql-common.",
    params: { verbose: p.bool('Describe each one.').default(false) },
  },
  cluster_exists: { doc: 'Tell whether a cluster exists.', params: cluster },
  cluster_create: {
    doc: 'Create a cluster with pg_createcluster.',
    params: {
      ...cluster,
      port: shared.clusterPort,
      locale: shared.locale,
      encoding: shared.locales.encoding,
      ...shared.clusterSettings,
    },
  },
  cluster_remove: {
    doc: 'Delete a cluster and its data with pg_dropcluster.',
    params: { ...cluster, stop: p.bool('Stop it first.').default(false) },
  },
});
