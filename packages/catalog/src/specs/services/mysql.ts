import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const connection = p.keywords(
  'How to connect: `connection_` and one of host, port, user, pass, db, unix_socket, charset, default_file or ' +
    'default_group. Each defaults to the setting `mysql.host` and so on.',
);
const database = p.string('The database.');
const user = p.string('The user.');
const host = p.string('The host part of the account.').default('localhost');
const charset = {
  character_set: p.string('The default character set.').optional(),
  collate: p.string('The default collation.').optional(),
};
const secrets = {
  password: p.string('The password.').optional(),
  password_hash: p.string('Its hash, in place of the password.').optional(),
};
const unix_socket = p.bool('The account logs in as the system user of that name.').default(false);
const password_column = p.string('The column of mysql.user that holds the hash.').optional();
const credentials = {
  ...secrets,
  allow_passwordless: p.bool('Accept an account without a password.').default(false),
  unix_socket,
  password_column,
};
const auth_plugin = p.string('The plug-in that checks the password, on MySQL.').default('mysql_native_password');
const grant = {
  grant: p.strings('The privileges, such as `select, insert`.'),
  database: p.string('What they are on, such as `shop.*`.'),
  user,
  host,
  grant_option: p.bool('The user may pass them on.').default(false),
  escape: p.bool('If false, the names may be in backquotes, and `_` is a wildcard.').default(true),
};
const ssl_option = p.any('A list of one-key dicts: SSL, X509, CIPHER, ISSUER or SUBJECT.').default(false);
const account = { user, host, connection };
const maintenance = { name: database, table: p.string('One table, in place of all.').optional(), connection };

export default defineSpecs('mysql', {
  query: {
    doc: 'Run SQL, and give its columns and rows as text, or the number of rows that it changed.',
    params: { database, query: p.string('The SQL.'), connection },
  },
  file_query: {
    doc: 'Run the SQL in a file.',
    params: { database, file_name: p.string('A path or a salt:// URL.'), connection },
  },
  version: { doc: "Give the server's version.", params: { connection } },
  status: { doc: "Give the server's status variables.", params: { connection } },
  processlist: { doc: 'Describe each connection.', params: { connection } },
  showvariables: { doc: "List the session's variables.", params: { connection } },
  showglobal: { doc: 'List the global variables.', params: { connection } },
  get_master_status: { doc: 'Give the position of the binary log.', params: { connection } },
  get_slave_status: { doc: 'Give the state of replication from another server.', params: { connection } },
  db_list: { doc: 'List the databases.', params: { connection } },
  db_exists: { doc: 'Tell whether a database exists.', params: { name: database, connection } },
  db_get: { doc: "Give a database's character set and collation.", params: { name: database, connection } },
  db_tables: { doc: "List a database's tables.", params: { name: database, connection } },
  db_create: { doc: 'Create a database.', params: { name: database, ...charset, connection } },
  alter_db: { doc: "Change a database's character set.", params: { name: database, ...charset, connection } },
  db_remove: { doc: "Drop a database, other than the server's own.", params: { name: database, connection } },
  db_check: { doc: 'Check tables for errors.', params: maintenance },
  db_repair: { doc: 'Repair tables.', params: maintenance },
  db_optimize: { doc: 'Optimise tables.', params: maintenance },
  user_list: { doc: 'List the accounts.', params: { connection } },
  user_exists: {
    doc: 'Tell whether an account exists, and has the password if one is given.',
    params: {
      user,
      host,
      ...secrets,
      passwordless: p.bool('It must have no password.').default(false),
      unix_socket,
      password_column,
      connection,
    },
  },
  user_info: { doc: "Give an account's row of mysql.user.", params: account },
  user_create: { doc: 'Create an account.', params: { user, host, ...credentials, auth_plugin, connection } },
  user_chpass: { doc: "Change an account's password.", params: { user, host, ...credentials, connection } },
  user_remove: { doc: 'Drop an account.', params: account },
  user_grants: { doc: "List an account's GRANT statements.", params: account },
  verify_login: { doc: 'Tell whether a user can log in.', params: { user, password: secrets.password, connection } },
  grant_exists: { doc: 'Tell whether privileges are granted.', params: { ...grant, connection } },
  grant_add: { doc: 'Grant privileges.', params: { ...grant, ssl_option, connection } },
  grant_revoke: { doc: 'Revoke privileges.', params: { ...grant, connection } },
});

export const mysqlDatabaseStateSpecs = defineSpecs('mysql_database', {
  present: { doc: 'Keep a database.', params: { name: database, ...charset, connection } },
  absent: { doc: 'Keep a database dropped.', params: { name: database, connection } },
});

export const mysqlUserStateSpecs = defineSpecs('mysql_user', {
  present: {
    doc: 'Keep an account, with its password.',
    params: { name: user, host, ...credentials, auth_plugin, connection },
  },
  absent: { doc: 'Keep an account dropped.', params: { name: user, host, connection } },
});

const name = p.string('Any name.');
export const mysqlGrantsStateSpecs = defineSpecs('mysql_grants', {
  present: {
    doc: 'Keep privileges granted.',
    params: {
      name,
      ...grant,
      revoke_first: p.bool('Before granting, revoke what the user has on that database.').default(false),
      ssl_option,
      connection,
    },
  },
  absent: { doc: 'Keep privileges revoked.', params: { name, ...grant, connection } },
});

const output = {
  output: p.string('A file for the result, or `grain`.').optional(),
  grain: p.string('The grain for the result.').optional(),
  key: p.string('A key within that grain.').optional(),
  overwrite: p.bool('If false, run only while the file or grain does not exist.').default(true),
};
const checks = {
  check_db_exists: p.bool('Do nothing while the database does not exist.').default(true),
  client_flags: p.strings('Flags of the client protocol, such as `found_rows`.').optional(),
  connection,
};
export const mysqlQueryStateSpecs = defineSpecs('mysql_query', {
  run: { doc: 'Run SQL.', params: { name, database, query: p.string('The SQL.'), ...output, ...checks } },
  run_file: {
    doc: 'Run the SQL in a file.',
    params: {
      name,
      database,
      query_file: p.string('A path or a salt:// URL.'),
      ...output,
      saltenv: p.string('The environment of that file.').optional(),
      ...checks,
    },
  },
});
