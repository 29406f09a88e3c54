import { type Context, implementFunctions, mysqlFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Data, type Dict, int } from '@salt-ts/core/internal';
import { answerOr } from '../database/access.js';
import { administerAccount, canLogIn, dropAccount, hasCredentials, readAccount, writeAccount } from './accounts.js';
import { dropDatabase, listTables, readDatabase, writeDatabase } from './databases.js';
import { addGrant, heldPrivileges, holdsAll, listGrants, revoke } from './grants.js';
import { readScript, runQueries } from './queries.js';
import { administer, identifier, type Row, type Session } from './session.js';

type Run<A> = (context: Context, args: A) => Promise<Data>;

function asking<A extends { readonly connection: Dict }>(
  fallback: Data,
  work: (session: Session, args: A) => Promise<Data | undefined>,
): Run<A> {
  return (context, args) =>
    answerOr(context, fallback, () => administer(context, args.connection, (session) => work(session, args)));
}

function withNumbers(row: Row): Dict {
  return new Map(Array.from(row, ([key, cell]) => [key, cell && /^\d+$/.test(cell) ? int(BigInt(cell)) : cell]));
}

function maintenance(verb: string): Run<{ name: string; table: string | undefined; connection: Dict }> {
  return asking(false, async (session, { name, table }) => {
    const one = (each: string): Promise<Row[]> => session.rows(`${verb} TABLE ${identifier(name)}.${identifier(each)}`);
    return table === undefined ? Promise.all((await listTables(session, name)).map(one)) : one(table);
  });
}

export default implementFunctions(mysqlFunctionSpecs, {
  query: (context, args) => answerOr(context, false, () => runQueries(context, args, [args.query])),
  file_query: (context, args) =>
    answerOr(context, false, async () => runQueries(context, args, await readScript(context, args.file_name, 'base'))),
  version: asking('', (session) => session.version()),
  status: asking({}, async (session) => {
    const rows = await session.rows('SHOW STATUS');
    return new Map(rows.map((row) => [row.get('Variable_name') ?? '', row.get('Value') ?? null]));
  }),
  processlist: asking([], async (session) => (await session.rows('SHOW FULL PROCESSLIST')).map(withNumbers)),
  showvariables: asking([], (session) => session.rows('SHOW VARIABLES')),
  showglobal: asking([], (session) => session.rows('SHOW GLOBAL VARIABLES')),
  get_master_status: asking(
    [],
    async (session) => (await session.rows('SHOW MASTER STATUS')).map(withNumbers)[0] ?? [],
  ),
  get_slave_status: asking([], async (session) => (await session.rows('SHOW SLAVE STATUS')).map(withNumbers)[0] ?? []),

  db_list: asking([], (session) => session.texts('SHOW DATABASES')),
  db_exists: asking(false, async (session, { name }) => (await readDatabase(session, name)) !== undefined),
  db_get: asking([], async (session, { name }) => (await readDatabase(session, name)) ?? {}),
  db_tables: asking(false, async (session, { name }) =>
    (await readDatabase(session, name)) ? listTables(session, name) : false,
  ),
  db_create: asking(false, (session, args) => writeDatabase(session, 'CREATE', args)),
  alter_db: asking(false, (session, args) => writeDatabase(session, 'ALTER', args)),
  db_remove: asking(false, (session, { name }) => dropDatabase(session, name)),
  db_check: maintenance('CHECK'),
  db_repair: maintenance('REPAIR'),
  db_optimize: maintenance('OPTIMIZE'),

  user_list: asking([], (session) => session.rows('SELECT User, Host FROM mysql.user')),
  user_exists: (context, args) =>
    answerOr(context, false, async () => {
      const row = await administerAccount(context, args, (session) => readAccount(session, args));
      const asksMore = args.password || args.password_hash || args.passwordless;
      return row !== undefined && (!asksMore || hasCredentials(context, row, args));
    }),
  user_info: asking(false, async (session, args) => {
    const row = await readAccount(session, args);
    return row && withNumbers(row);
  }),
  user_create: asking(false, (session, args) => writeAccount(session, 'CREATE', args)),
  user_chpass: asking(false, (session, args) => writeAccount(session, 'ALTER', args)),
  user_remove: asking(false, (session, args) => dropAccount(session, args)),
  user_grants: asking(false, async (session, args) => (await listGrants(session, args)) ?? false),
  verify_login: (context, { user, password, connection }) =>
    answerOr(context, false, () => canLogIn(context, connection, user, password)),

  grant_exists: asking(false, async (session, args) => holdsAll(await heldPrivileges(session, args), args)),
  grant_add: asking(false, (session, args) => addGrant(session, args, args.ssl_option)),
  grant_revoke: asking(false, (session, args) => revoke(session, args)),
});
