import type { SpecFamily } from '../family.js';

export { default as mysqlFunctionSpecs } from './mysql.js';
export { default as postgresFunctionSpecs } from './postgres.js';
export { mysqlDatabaseStateSpecs, mysqlGrantsStateSpecs, mysqlQueryStateSpecs, mysqlUserStateSpecs } from './mysql.js';
export * from './postgres-states.js';

export const servicesSpecs: SpecFamily = {
  functions: {
    mysql: () => import('./mysql.js'),
    postgres: () => import('./postgres.js'),
  },
  states: {
    mysql_database: async () => ({ default: (await import('./mysql.js')).mysqlDatabaseStateSpecs }),
    mysql_grants: async () => ({ default: (await import('./mysql.js')).mysqlGrantsStateSpecs }),
    mysql_query: async () => ({ default: (await import('./mysql.js')).mysqlQueryStateSpecs }),
    mysql_user: async () => ({ default: (await import('./mysql.js')).mysqlUserStateSpecs }),
    postgres_cluster: async () => ({ default: (await import('./postgres-states.js')).postgresClusterStateSpecs }),
    postgres_database: async () => ({ default: (await import('./postgres-states.js')).postgresDatabaseStateSpecs }),
    postgres_extension: async () => ({ default: (await import('./postgres-states.js')).postgresExtensionStateSpecs }),
    postgres_group: async () => ({ default: (await import('./postgres-states.js')).postgresGroupStateSpecs }),
    postgres_privileges: async () => ({ default: (await import('./postgres-states.js')).postgresPrivilegesStateSpecs }),
    postgres_schema: async () => ({ default: (await import('./postgres-states.js')).postgresSchemaStateSpecs }),
    postgres_tablespace: async () => ({ default: (await import('./postgres-states.js')).postgresTablespaceStateSpecs }),
    postgres_user: async () => ({ default: (await import('./postgres-states.js')).postgresUserStateSpecs }),
  },
};
