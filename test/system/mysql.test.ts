import { beforeAll, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectAllConverge } from './expect-state.js';

const minion = useMasterless({
  packages: ['mariadb-server'],
  config: 'mysql.unix_socket: /run/mysqld/mysqld.sock',
});
const ann = { user: 'ann', host: '%' };

beforeAll(() => minion.bed.sh('systemctl start mariadb'));

test('creates databases, users and grants', async () => {
  const hash = '*2470C0C06DEE42FD1618BB99005ADCA2EC9D1E19';
  await expectAllConverge(minion, [
    ['mysql_database.present', { name: 'my_shop', character_set: 'latin1' }, { my_shop: 'Present' }],
    ['mysql_user.present', { name: 'ann', host: '%', password: 'first' }, { ann: 'Present' }],
    ['mysql_user.present', { name: 'bob', password_hash: hash }, { bob: 'Present' }],
    ['mysql_user.present', { name: 'cy', allow_passwordless: true }, { cy: 'Present' }],
    ['mysql_user.present', { name: 'daemon', allow_passwordless: true, unix_socket: true }, { daemon: 'Present' }],
    ['mysql_grants.present', { name: 'a', ...ann, grant: 'select, insert', database: 'my_shop.*' }, { a: 'Present' }],
    [
      'mysql_grants.present',
      { name: 'b', user: 'bob', grant: 'all', database: '*.*', grant_option: true },
      { b: 'Present' },
    ],
    ['mysql_grants.present', { name: 'c', user: 'cy', grant: 'replication client', database: '*.*' }, { c: 'Present' }],
    [
      'mysql_grants.present',
      { name: 'd', user: 'cy', grant: 'select', database: '`a\\_%`.*', escape: false, ssl_option: [{ SSL: true }] },
      { d: 'Present' },
    ],
  ]);
  expect(await minion.call('mysql.user_grants', 'ann', '%')).toEqual([
    'GRANT USAGE ON *.* TO `ann`@`%`',
    'GRANT SELECT, INSERT ON `my\\_shop`.* TO `ann`@`%`',
  ]);
  expect(await minion.call('mysql.verify_login', 'bob', 'password')).toBe(true);
  expect(await minion.state('mysql_user.present', { name: 'eve' })).toMatchObject({ result: false });
});

test('runs queries', async () => {
  const script = "CREATE TABLE t (n int, s text); -- it's a table\nINSERT INTO t VALUES (1, 'a;é'), (2, NULL);\n";
  await minion.bed.write('/srv/salt/t.sql', script);
  const load = { database: 'my_shop', query_file: 'salt://t.sql' };
  expect(await minion.state('mysql_query.run_file', load)).toMatchObject({ changes: { query: 'Executed' } });
  const query = 'SELECT * FROM t';
  const login = ['connection_host=127.0.0.1', 'connection_user=ann', 'connection_pass=first'];
  expect(await minion.call('mysql.query', 'my_shop', query, ...login)).toMatchObject({
    columns: ['n', 's'],
    'rows returned': 2,
    results: [
      ['1', 'a;é'],
      ['2', null],
    ],
  });
  expect(await minion.call('mysql.query', 'my_shop', 'UPDATE t SET n = 1')).toMatchObject({ 'rows affected': 1 });
  const once = { database: 'my_shop', query, overwrite: false };
  await expectAllConverge(minion, [
    ['mysql_query.run', { ...once, output: '/tmp/out' }, { query: 'Executed. Output into /tmp/out' }],
    ['mysql_query.run', { ...once, output: 'grain', grain: 'rows' }, { query: 'Executed. Output into grain: rows' }],
  ]);
  expect(await minion.bed.read('/tmp/out')).toContain('n:1\ns:a;é\nn:1\ns:None');
  expect(await minion.call('mysql.db_tables', 'my_shop', 'connection_default_file=/etc/mysql/debian.cnf')).toEqual([
    't',
  ]);
});

test('changes what differs', async () => {
  const now = { character_set: 'utf8mb4', collate: 'utf8mb4_bin' };
  const charset = {
    character_set: { before: 'latin1', now: now.character_set },
    collate: { before: 'latin1_swedish_ci', now: now.collate },
  };
  const own = { name: 'bob', password: 'next', connection_user: 'bob', connection_pass: 'password' };
  await expectAllConverge(minion, [
    ['mysql_database.present', { name: 'my_shop', ...now }, charset],
    ['mysql_user.present', own, { bob: 'Updated' }],
    [
      'mysql_grants.present',
      { name: 'a', ...ann, grant: 'update', database: 'my_shop.*', revoke_first: true },
      { a: 'Present' },
    ],
    ['mysql_grants.present', { name: 'b', ...ann, grant: 'select (n, s)', database: 'my_shop.t' }, { b: 'Present' }],
  ]);
  expect(await minion.call('mysql.user_grants', 'ann', '%')).toContain('GRANT UPDATE ON `my\\_shop`.* TO `ann`@`%`');
});

test('keeps names and passwords as text, in any sql_mode', async () => {
  await minion.bed.sh(`mariadb -e "SET GLOBAL sql_mode = 'NO_BACKSLASH_ESCAPES,ANSI_QUOTES'"`);
  const name = 'o\'b"`\\; é';
  await expectAllConverge(minion, [
    ['mysql_database.present', { name }, { [name]: 'Present' }],
    ['mysql_user.present', { name, password: name }, { [name]: 'Present' }],
    ['mysql_grants.present', { name, user: name, grant: 'select', database: `${name}.*` }, { [name]: 'Present' }],
  ]);
  const denied = await minion.state('mysql_database.absent', {
    name,
    connection_user: 'bob',
    connection_pass: 'hunter2',
  });
  expect(denied).toMatchObject({ result: false, comment: expect.stringContaining('Access denied') });
  expect(denied.comment).not.toContain('hunter2');
});

test('removes', async () => {
  await expectAllConverge(minion, [
    [
      'mysql_grants.absent',
      { name: 'b', user: 'bob', grant: 'all', database: '*.*', grant_option: true },
      { b: 'Absent' },
    ],
    ['mysql_user.absent', { name: 'ann', host: '%' }, { ann: 'Absent' }],
    ['mysql_database.absent', { name: 'my_shop' }, { my_shop: 'Absent' }],
  ]);
  expect(await minion.call('mysql.db_tables', 'my_shop')).toBe(false);
  expect(await minion.state('mysql_database.absent', { name: 'mysql' })).toMatchObject({ result: false });
});
