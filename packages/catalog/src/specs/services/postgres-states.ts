import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as shared from './postgres-params.js';

const { stateConnection, schemaConnection, owner, privilegeTarget, prepend } = shared;
const { createdb, createroles, encrypted, superuser, replication, inherit, login, groups } = shared;

const role = {
  name: p.string('The role.'),
  createdb,
  createroles,
  encrypted,
  superuser,
  replication,
  inherit,
  login,
  password: shared.rolepassword,
  refresh_password: p.bool('Set the password on every run, for servers that hide its hash.').optional(),
  groups,
  ...stateConnection,
};
const absentRole = { doc: 'Keep a role dropped.', params: { name: role.name, ...stateConnection } };

export const postgresUserStateSpecs = defineSpecs('postgres_user', {
  present: {
    doc: 'Keep a role that may log in. What is not given is left as it is.',
    params: {
      ...role,
      default_password: p.string('A password that is set only when the role is created.').optional(),
      valid_until: shared.valid_until,
    },
  },
  absent: absentRole,
});

export const postgresGroupStateSpecs = defineSpecs('postgres_group', {
  present: { doc: 'Keep a role that by default may not log in.', params: role },
  absent: absentRole,
});

const database = p.string('The database.');
export const postgresDatabaseStateSpecs = defineSpecs('postgres_database', {
  present: {
    doc: 'Keep a database. Its encoding and locales cannot change once it exists.',
    params: {
      name: database,
      tablespace: shared.tablespace,
      ...shared.locales,
      owner,
      owner_recurse: shared.owner_recurse,
      template: shared.template,
      ...stateConnection,
    },
  },
  absent: { doc: 'Keep a database dropped.', params: { name: database, ...stateConnection } },
});

const extension = p.string('The extension.');
export const postgresExtensionStateSpecs = defineSpecs('postgres_extension', {
  present: {
    doc: 'Keep an extension in the database that `maintenance_db` names.',
    params: { name: extension, ...shared.extensionCreation, ...stateConnection },
  },
  absent: {
    doc: 'Keep an extension dropped.',
    params: { name: extension, ...shared.extensionRemoval, ...stateConnection },
  },
});

const schema = { dbname: database, name: p.string('The schema.') };
export const postgresSchemaStateSpecs = defineSpecs('postgres_schema', {
  present: {
    doc: 'Keep a schema. One that exists keeps its owner.',
    params: { ...schema, owner, ...schemaConnection },
  },
  absent: { doc: 'Keep a schema dropped. It must be empty.', params: { ...schema, ...schemaConnection } },
});

const tablespace = p.string('The tablespace.');
export const postgresTablespaceStateSpecs = defineSpecs('postgres_tablespace', {
  present: {
    doc: 'Keep a tablespace.',
    params: {
      name: tablespace,
      directory: p.string('Its folder, which must exist.'),
      options: p.dict('Settings such as `seq_page_cost`.').optional(),
      owner,
      ...stateConnection,
    },
  },
  absent: { doc: 'Keep a tablespace dropped.', params: { name: tablespace, ...stateConnection } },
});

export const postgresPrivilegesStateSpecs = defineSpecs('postgres_privileges', {
  present: {
    doc: 'Keep privileges, or membership of a group, granted.',
    params: { ...privilegeTarget, grant_option: shared.grant_option, prepend, ...stateConnection },
  },
  absent: {
    doc: 'Keep privileges, or membership of a group, revoked.',
    params: { ...privilegeTarget, prepend, ...stateConnection },
  },
});

const cluster = { version: shared.clusterVersion, name: p.string('The cluster.') };
export const postgresClusterStateSpecs = defineSpecs('postgres_cluster', {
  present: {
    doc: "Keep a cluster of Debian's postgresql-common.",
    params: {
      ...cluster,
      port: shared.clusterPort,
      encoding: shared.locales.encoding,
      locale: shared.locale,
      ...shared.clusterSettings,
    },
  },
  absent: { doc: 'Keep a cluster stopped and deleted, with its data.', params: cluster },
});
