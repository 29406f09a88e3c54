import type { Family } from './family.js';

export const servicesFamily: Family = {
  functions: {
    mysql: () => import('../mysql/functions.js'),
    postgres: () => import('../postgres/functions.js'),
  },
  states: {
    mysql_database: async () => ({ default: (await import('../mysql/states.js')).database }),
    mysql_grants: async () => ({ default: (await import('../mysql/states.js')).grants }),
    mysql_query: async () => ({ default: (await import('../mysql/states.js')).query }),
    mysql_user: async () => ({ default: (await import('../mysql/states.js')).user }),
    postgres_cluster: async () => ({ default: (await import('../postgres/states.js')).cluster }),
    postgres_database: async () => ({ default: (await import('../postgres/states.js')).database }),
    postgres_extension: async () => ({ default: (await import('../postgres/states.js')).extension }),
    postgres_group: async () => ({ default: (await import('../postgres/states.js')).group }),
    postgres_privileges: async () => ({ default: (await import('../postgres/states.js')).privileges }),
    postgres_schema: async () => ({ default: (await import('../postgres/states.js')).schema }),
    postgres_tablespace: async () => ({ default: (await import('../postgres/states.js')).tablespace }),
    postgres_user: async () => ({ default: (await import('../postgres/states.js')).user }),
  },
};
