import { beforeAll, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectAllConverge } from './expect-state.js';

const minion = useMasterless({ packages: ['postgresql'] });

async function sql(query: string, database = 'postgres'): Promise<string> {
  const { stdout, stderr } = await minion.bed.run(['runuser', '-u', 'postgres', '--', 'psql', '-At', database], query);
  return stdout.trim() || stderr;
}

beforeAll(() => minion.bed.sh('systemctl start postgresql && install -d -o postgres /srv/space'));

test('creates roles, a tablespace, a database and what it holds', async () => {
  const member = { name: 'ann', password: 'first', createdb: true, groups: 'staff', valid_until: '2099-01-01' };
  await expectAllConverge(minion, [
    ['postgres_group.present', { name: 'staff' }, { staff: 'Present' }],
    ['postgres_user.present', member, { ann: 'Present' }],
    ['postgres_user.present', { name: 'bob', password: 'pw', encrypted: 'scram-sha-256' }, { bob: 'Present' }],
    ['postgres_tablespace.present', { name: 'space', directory: '/srv/space', owner: 'ann' }, { space: 'Present' }],
    ['postgres_database.present', { name: 'shop', owner: 'ann', tablespace: 'space' }, { shop: 'Present' }],
    ['postgres_schema.present', { name: 'a-b', dbname: 'shop', owner: 'ann' }, { 'a-b': 'Present' }],
    [
      'postgres_extension.present',
      { name: 'citext', maintenance_db: 'shop', ext_version: '1.5' },
      { citext: 'Installed' },
    ],
  ]);
  const login = ['user=bob', 'password=pw', 'host=127.0.0.1'];
  expect(await minion.call('postgres.psql_query', 'SELECT current_user AS me', ...login)).toEqual([{ me: 'bob' }]);
});

test('changes what differs', async () => {
  await sql('CREATE TABLE items (id serial); CREATE FUNCTION twice(int) RETURNS int RETURN $1 * 2', 'shop');
  const update = { createdb: false, password: true };
  const space = { name: 'space', directory: '/srv/space', options: { seq_page_cost: 1.5 } };
  await expectAllConverge(minion, [
    ['postgres_user.present', { name: 'ann', password: 'second', createdb: false }, { ann: update }],
    ['postgres_database.present', { name: 'shop', owner: 'bob', owner_recurse: true }, { shop: 'Parameters changed' }],
    [
      'postgres_extension.present',
      { name: 'citext', maintenance_db: 'shop', ext_version: '1.6' },
      { citext: 'Upgraded' },
    ],
    ['postgres_tablespace.present', space, { space: { options: space.options } }],
  ]);
  expect(await sql("SELECT DISTINCT relowner::regrole FROM pg_class WHERE relname LIKE 'items%'", 'shop')).toBe('bob');
  expect(await minion.state('postgres_database.present', { name: 'shop', encoding: 'LATIN1' })).toMatchObject({
    result: false,
  });
  expect(await minion.call('postgres.role_get', 'ann')).toMatchObject({
    'can create databases': false,
    'can login': true,
    connections: -1,
    groups: ['staff'],
  });
});

test('grants and revokes', async () => {
  const grants = [
    { name: 'ann', object_type: 'table', object_name: 'items', privileges: ['SELECT', 'INSERT'], grant_option: true },
    { name: 'staff', object_type: 'sequence', object_name: 'ALL', privileges: ['ALL'] },
    { name: 'staff', object_type: 'function', object_name: 'twice(int)', privileges: ['EXECUTE'] },
    { name: 'staff', object_type: 'database', object_name: 'shop', privileges: ['CREATE'] },
    { name: 'bob', object_type: 'group', object_name: 'staff' },
  ].map((grant) => ({ ...grant, maintenance_db: 'shop' }));
  await expectAllConverge(
    minion,
    grants.map((grant) => ['postgres_privileges.present', grant, { [grant.name]: 'Present' }]),
  );
  expect(await minion.call('postgres.privileges_list', 'items', 'table', 'maintenance_db=shop')).toMatchObject({
    ann: { SELECT: true, INSERT: true },
  });
  await expectAllConverge(
    minion,
    grants.map((grant) => [
      'postgres_privileges.absent',
      { ...grant, grant_option: undefined },
      { [grant.name]: 'Absent' },
    ]),
  );
});

test('keeps names and passwords as text', async () => {
  const name = `o'b"r\\ :x; é=1`;
  await expectAllConverge(minion, [
    ['postgres_user.present', { name, password: name, encrypted: false }, { [name]: 'Present' }],
    ['postgres_database.present', { name, owner: name }, { [name]: 'Present' }],
    ['postgres_schema.present', { name, dbname: name }, { [name]: 'Present' }],
  ]);
  const failed = await minion.state('postgres_user.present', { name: 'x', password: 'hunter2', groups: 'nobody' });
  expect(failed).toMatchObject({ result: false, comment: expect.stringContaining('"nobody" does not exist') });
  expect(await minion.call('postgres.user_exists', 'x')).toBe(false);
  expect(await minion.call('postgres.psql_query', 'SELECT nothing')).toEqual([]);
});

test('removes', async () => {
  await expectAllConverge(minion, [
    ['postgres_extension.absent', { name: 'citext', maintenance_db: 'shop' }, { citext: 'Absent' }],
    ['postgres_schema.absent', { name: 'a-b', dbname: 'shop' }, { 'a-b': 'Absent' }],
    ['postgres_database.absent', { name: 'shop' }, { shop: 'Absent' }],
    ['postgres_tablespace.absent', { name: 'space' }, { space: 'Absent' }],
    ['postgres_user.absent', { name: 'ann' }, { ann: 'Absent' }],
    ['postgres_group.absent', { name: 'staff' }, { staff: 'Absent' }],
  ]);
});

test('keeps clusters', async () => {
  const version = await minion.bed.sh('ls /usr/lib/postgresql');
  const cluster = { version, name: 'second' };
  await expectAllConverge(minion, [
    ['postgres_cluster.present', { ...cluster, port: 5440 }, { [`${version}/second`]: 'Present' }],
  ]);
  await expectAllConverge(minion, [['postgres_cluster.absent', cluster, { second: 'Absent' }]]);
});

test('a server that is down fails a real run only', async () => {
  const args = { name: 'ann', db_port: 1 };
  expect(await minion.state('postgres_user.absent', args)).toMatchObject({ result: false });
  expect(await minion.state('postgres_user.present', args, 'test=True')).toMatchObject({ result: null });
});
