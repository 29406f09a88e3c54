import type { SpecFamily } from '../family.js';

export { default as dockerFunctionSpecs } from './docker.js';
export { default as gemFunctionSpecs } from './gem.js';
export { default as mysqlFunctionSpecs } from './mysql.js';
export { default as npmFunctionSpecs } from './npm.js';
export { default as pipFunctionSpecs } from './pip.js';
export { default as postgresFunctionSpecs } from './postgres.js';
export { default as uwsgiFunctionSpecs } from './uwsgi.js';
export { default as virtualenvFunctionSpecs } from './virtualenv.js';
export { gemStateSpecs } from './gem.js';
export { npmStateSpecs } from './npm.js';
export { pipStateSpecs } from './pip.js';
export { virtualenvStateSpecs } from './virtualenv.js';
export type { PipOptions } from './pip.js';
export { mysqlDatabaseStateSpecs, mysqlGrantsStateSpecs, mysqlQueryStateSpecs, mysqlUserStateSpecs } from './mysql.js';
export * from './postgres-states.js';
export * from './docker-states.js';

export const servicesSpecs: SpecFamily = {
  functions: {
    docker: () => import('./docker.js'),
    gem: () => import('./gem.js'),
    mysql: () => import('./mysql.js'),
    npm: () => import('./npm.js'),
    pip: () => import('./pip.js'),
    postgres: () => import('./postgres.js'),
    uwsgi: () => import('./uwsgi.js'),
    virtualenv: () => import('./virtualenv.js'),
  },
  states: {
    gem: async () => ({ default: (await import('./gem.js')).gemStateSpecs }),
    npm: async () => ({ default: (await import('./npm.js')).npmStateSpecs }),
    pip: async () => ({ default: (await import('./pip.js')).pipStateSpecs }),
    virtualenv: async () => ({ default: (await import('./virtualenv.js')).virtualenvStateSpecs }),
    docker_container: async () => ({ default: (await import('./docker-states.js')).dockerContainerStateSpecs }),
    docker_image: async () => ({ default: (await import('./docker-states.js')).dockerImageStateSpecs }),
    docker_network: async () => ({ default: (await import('./docker-states.js')).dockerNetworkStateSpecs }),
    docker_volume: async () => ({ default: (await import('./docker-states.js')).dockerVolumeStateSpecs }),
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
