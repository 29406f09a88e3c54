import { type Context, implementFunctions, postgresFunctionSpecs } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import { answerOr } from '../database/access.js';
import { clusterKey, createCluster, dropCluster, listClusters } from './clusters.js';
import * as objects from './objects.js';
import { type Grant, privilegeStatements, readHolders } from './privileges.js';
import { type Connection, Psql, type StateConnection } from './psql.js';
import { dropRole, listRoles, writeRole } from './roles.js';

type Work<A> = (psql: Psql, args: A) => Promise<Data | undefined>;
type Run<A> = (context: Context, args: A) => Promise<Data>;

function asking<A extends Connection>(fallback: Data, work: Work<A>): Run<A> {
  return (context, args) => answerOr(context, fallback, () => work(new Psql(context, args), args));
}

function inDatabase<A extends StateConnection>(fallback: Data, work: Work<A>): Run<A> {
  return (context, args) => answerOr(context, fallback, () => work(Psql.forState(context, args), args));
}

async function changePrivileges(psql: Psql, verb: 'GRANT' | 'REVOKE', grant: Grant): Promise<boolean> {
  const statements = await privilegeStatements(psql, verb, grant);
  return statements.length > 0 && psql.run(statements);
}

export default implementFunctions(postgresFunctionSpecs, {
  version: asking(null, async (psql) => (await psql.rows("SELECT current_setting('server_version') v"))[0]?.get('v')),
  psql_query: asking([], (psql, { query, write }) => psql.rows(query, write)),

  db_list: asking({}, objects.listDatabases),
  db_exists: asking(false, async (psql, { name }) => (await objects.listDatabases(psql)).has(name)),
  db_create: asking(false, (psql, args) => objects.createDatabase(psql, args.name, args)),
  db_alter: asking(false, (psql, args) => objects.alterDatabase(psql, args.name, args)),
  db_remove: asking(false, (psql, { name }) => objects.dropDatabase(psql, name)),
  owner_to: asking(false, (psql, { dbname, ownername }) => objects.giveContents(psql.inDatabase(dbname), ownername)),

  tablespace_list: asking({}, objects.listTablespaces),
  tablespace_exists: asking(false, async (psql, { name }) => (await objects.listTablespaces(psql)).has(name)),
  tablespace_create: asking(false, (psql, args) => objects.createTablespace(psql, args.name, args.location, args)),
  tablespace_alter: asking(false, (psql, args) => objects.alterTablespace(psql, args.name, args)),
  tablespace_remove: asking(false, (psql, { name }) => objects.dropTablespace(psql, name)),

  user_list: asking(false, (psql, { return_password }) => listRoles(psql, return_password)),
  role_get: asking(null, async (psql, args) => (await listRoles(psql, args.return_password)).get(args.name)),
  user_exists: asking(false, async (psql, { name }) => (await listRoles(psql)).has(name)),
  user_create: asking(false, (psql, args) =>
    writeRole(psql, 'CREATE', args.username, { ...args, login: args.login ?? true }),
  ),
  user_update: asking(false, (psql, args) => writeRole(psql, 'ALTER', args.username, args)),
  user_remove: asking(false, (psql, { username }) => dropRole(psql, username)),
  group_create: asking(false, (psql, args) => writeRole(psql, 'CREATE', args.groupname, args)),
  group_update: asking(false, (psql, args) => writeRole(psql, 'ALTER', args.groupname, args)),
  group_remove: asking(false, (psql, { groupname }) => dropRole(psql, groupname)),

  available_extensions: asking({}, objects.availableExtensions),
  installed_extensions: asking({}, objects.installedExtensions),
  get_available_extension: asking(null, async (psql, { name }) => (await objects.availableExtensions(psql)).get(name)),
  get_installed_extension: asking(null, async (psql, { name }) => (await objects.installedExtensions(psql)).get(name)),
  is_available_extension: asking(false, async (psql, { name }) => (await objects.availableExtensions(psql)).has(name)),
  is_installed_extension: asking(false, async (psql, { name }) => (await objects.installedExtensions(psql)).has(name)),
  create_extension: asking(false, async (psql, args) =>
    psql.run(objects.extensionStatements(args, (await objects.installedExtensions(psql)).get(args.name))),
  ),
  drop_extension: asking(false, (psql, args) => objects.dropExtension(psql, args)),

  schema_list: inDatabase({}, objects.listSchemas),
  schema_get: inDatabase(null, async (psql, { name }) => (await objects.listSchemas(psql)).get(name)),
  schema_exists: inDatabase(false, async (psql, { name }) => (await objects.listSchemas(psql)).has(name)),
  schema_create: inDatabase(false, (psql, { name, owner }) => objects.createSchema(psql, name, owner)),
  schema_remove: inDatabase(false, (psql, { name }) => objects.dropSchema(psql, name)),

  privileges_list: asking({}, async (psql, args) => {
    const [holders = []] = (await readHolders(psql, { ...args, object_name: args.name })).values();
    const isGroup = args.object_type === 'group';
    return new Map(Array.from(holders, ([role, held]) => [role, isGroup ? [...held.values()].includes(true) : held]));
  }),
  has_privileges: asking(false, async (psql, args) => (await privilegeStatements(psql, 'GRANT', args)).length === 0),
  privileges_grant: asking(false, (psql, args) => changePrivileges(psql, 'GRANT', args)),
  privileges_revoke: asking(false, (psql, args) => changePrivileges(psql, 'REVOKE', args)),

  async cluster_list(_context, { verbose }) {
    const clusters = await listClusters();
    return verbose ? Object.fromEntries(clusters) : [...clusters.keys()];
  },
  cluster_exists: async (_context, args) => (await listClusters()).has(clusterKey(args)),
  async cluster_create(_context, args) {
    await createCluster(args);
    return true;
  },
  async cluster_remove(_context, args) {
    await dropCluster(args, args.stop);
    return { changes: `The cluster ${clusterKey(args)} was removed` };
  },
});
