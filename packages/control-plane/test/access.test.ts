import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { MasterClient } from '@salt-ts/client/internal';
import { type Data, errorCode, toPlain, toValue } from '@salt-ts/core/internal';
import { hashSync } from 'bcryptjs';
import { expect, test } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { GATE } from '../src/gate/gate.js';
import { testMaster } from './support.js';

const PASSWORD = 'marker-secret';
const USERS = ['fred', 'wilma', 'barney', 'john.doe', 'john_doe'].map((name) => `${name}:${PASSWORD}\r\n`).join('');
const keywords = (given: object) => ({ __kwarg__: true, ...given });

async function guarded(rules: object, settings: object = {}, users = USERS) {
  const external_auth = { file: { '^filename': '@ROOT@/users', ...rules } };
  const master = await testMaster({ external_auth, ...settings }, { users });
  const visit = () => MasterClient.connect(master.config.text('sock_dir'), 'root', 'users');
  async function logIn(username: string, more: object = {}) {
    const client = await visit();
    const login = await client.ask('auth.login', { eauth: 'file', username, password: PASSWORD, ...more });
    return Object.assign(client, { login });
  }
  const audit = () =>
    master.box
      .read('master/var/log/salt/audit')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  return { ...master, visit, logIn, audit };
}

const verdict = (asked: Promise<unknown>) => asked.then(() => 'allowed', errorCode);
const publish = (client: MasterClient, tgt: string, fun: string | string[], arg: Data[] = [], more = {}) =>
  verdict(client.ask('job.publish', { tgt, tgt_type: 'compound', fun, arg: arg.map(toValue), ...more }));

test('a job is judged by target, function and argument, and a refused one is neither sent nor stored', async () => {
  const master = await guarded({
    wilma: ['test.*'],
    fred: [
      'test.ping$',
      { 'web*': ['file.touch', { 'test.echo': { args: ['hello.*$'] } }] },
      {
        'G@role:db': ['file.touch', { 'pkg.*': [{ kwargs: { name: 'vim$' } }, { args: [null, 'x'] }] }],
      },
    ],
  });
  const minions = [
    await master.minion('web1', {}),
    await master.minion('db1', { role: 'db' }),
    await master.minion('new1'),
  ];
  const fred = await master.logIn('fred');
  const cases: [boolean, string, string | string[], Data[]?][] = [
    [true, '*', 'test.ping'],
    [false, '*', 'test.ping2'],
    [true, 'web* and not db*', 'file.touch'],
    [true, 'L@web1,db1', 'file.touch'],
    [false, '*', 'file.touch'],
    [false, 'not db1', 'file.touch'],
    // The master has no grains of new1, so the job would go there too.
    [false, 'G@role:db', 'file.touch'],
    [false, 'nobody', 'cmd.run'],
    [true, 'web1', 'test.echo', ['hello there']],
    [false, 'web1', 'test.echo', []],
    [false, 'web1', 'test.echo', [keywords({ text: 'hello' }), 'goodbye']],
    [true, 'db1', 'pkg.install', [keywords({ name: 'vim' })]],
    [false, 'db1', 'pkg.install', [keywords({ name: 'vim' }), keywords({ name: 'nmap' })]],
    [true, 'db1', 'pkg.remove', [1, 'x']],
    [true, 'web1', ['test.ping', 'test.echo'], [[], ['hello']]],
    [false, 'web1', ['test.ping', 'test.echo'], [['hello'], ['goodbye']]],
    [false, 'web1', ['test.ping', 'cmd.run'], [[], ['id']]],
    [false, 'web1', []],
  ];
  for (const [allowed, ...job] of cases)
    expect([job, await publish(fred, ...job)]).toEqual([job, allowed ? 'allowed' : 'not-authorized']);

  const ret_kwargs = toValue({ filename: '/etc/passwd' });
  expect(await publish(await master.logIn('wilma'), 'nobody', 'test.ping', [], { ret_kwargs })).toBe('not-authorized');
  const count = cases.filter(([allowed]) => allowed).length;
  expect(Object.keys((await master.runner('jobs.list_jobs')) as object)).toHaveLength(count);
  await soon(() => expect(minions[2]?.jobs.map(({ fun }) => fun)).toEqual(['test.ping']));
  const records = master.audit().filter(({ action, user }) => action === 'job' && user === 'fred');
  expect(records.map(({ result }) => result === 'allowed')).toEqual(cases.map(([allowed]) => allowed));
  expect(records[0]).toMatchObject({
    user: 'fred',
    auth: 'file',
    fun: 'test.ping',
    minions: 3,
    jid: expect.any(String),
  });
});

test('runners and wheel need their own rules, and a target shows only minions that a rule is for', async () => {
  const master = await guarded({
    fred: ['.*'],
    wilma: ['@jobs', { '@runner': [{ 'test.arg': { args: ['one'] } }] }, { '@key': ['list_all'] }],
    barney: ['@wheel', { 'web*': 'test.ping' }],
  });
  await Promise.all([master.minion('web1'), master.minion('db1')]);
  for (const [user, kind, fun, arg, expected] of [
    ['fred', 'runner', 'test.arg', [], 'not-authorized'],
    ['fred', 'wheel', 'key.list_all', [], 'not-authorized'],
    ['wilma', 'runner', 'jobs.list_jobs', [], 'allowed'],
    ['wilma', 'runner', 'test.arg', ['one'], 'allowed'],
    ['wilma', 'runner', 'test.arg', ['two'], 'not-authorized'],
    ['wilma', 'wheel', 'key.list_all', [], 'allowed'],
    ['wilma', 'wheel', 'key.delete', ['*'], 'not-authorized'],
    ['barney', 'wheel', 'key.finger', ['*'], 'allowed'],
    ['barney', 'runner', 'salt.execute', ['*', 'test.ping'], 'not-authorized'],
  ] as const) {
    const asked = (await master.logIn(user)).ask(`${kind}.call`, { fun, arg: [...arg] });
    expect([user, fun, await verdict(asked)]).toEqual([user, fun, expected]);
  }
  expect(await publish(await master.logIn('wilma'), '*', 'test.ping')).toBe('not-authorized');
  const seen = await (await master.logIn('barney')).ask('targets.select', { tgt: '*', tgt_type: 'glob' });
  expect(seen.minions).toEqual(['web1']);
});

test.each([
  [false, 'fred', ['a', 'b']],
  [true, 'fred', ['a', 'b', 'z']],
  [false, 'john.doe', ['c']],
  [false, 'john_doe', ['z']],
  [false, 'wilma', ['d']],
])('with permissive_acl %s, %s is granted %j', async (permissive_acl, user, perms) => {
  const rules = { fred: ['a'], 'fr*': ['b'], 'john.doe': ['c'], 'wi.*': ['d'], '*': ['z'] };
  expect((await (await guarded(rules, { permissive_acl })).logIn(user)).login.perms).toEqual(perms);
});

test('the blacklist binds operators, and the jobs that runners publish', async () => {
  const publisher_acl_blacklist = { users: ['root', 'fr.*'], modules: ['cmd.*'] };
  const master = await guarded({ '*': ['.*', '@runner'] }, { publisher_acl_blacklist });
  const operator = (name: string) => MasterClient.connect(master.config.text('sock_dir'), name);
  expect(await publish(await operator('root'), '*', 'test.ping')).toBe('not-authorized');
  expect(await publish(await operator('sudo_ann'), '*', 'test.ping')).toBe('allowed');
  expect(await publish(await operator('sudo_ann'), '*', ['test.ping', 'cmd.run'])).toBe('not-authorized');
  expect(await publish(await master.logIn('fred'), '*', 'test.ping')).toBe('not-authorized');
  const nested = await (await master.logIn('wilma')).ask('runner.call', { fun: 'salt.execute', arg: ['*', 'cmd.run'] });
  expect(nested).toMatchObject({ success: false, return: expect.stringContaining('publisher_acl_blacklist') });
});

test('a visitor may only log in, and a user never becomes an operator', async () => {
  const master = await guarded({ fred: ['.*'] });
  const names = new Set([...GATE.values()].flatMap((entries) => [...entries.keys()]));
  const sessions = { visitor: await master.visit(), user: await master.logIn('fred') } as const;
  for (const role of ['visitor', 'user'] as const) {
    for (const name of [...names, 'hello'].filter((one) => !GATE.get(role)?.has(one)))
      expect([name, await verdict(sessions[role].ask(name as 'hello', { version: 1, user: 'root' }))]).toEqual([
        name,
        'refused',
      ]);
  }
  expect([...(GATE.get('user')?.keys() ?? [])]).not.toContain('keys.changed');
  expect(await verdict(sessions.visitor.ask('hook.fire', { path: '', data: new Map() }))).toBe('login-failed');
  expect(await verdict(sessions.visitor.ask('master.status', {}))).toBe('login-failed');
  expect(await verdict(sessions.visitor.ask('auth.login', { uid: 0, key: '' }))).toBe('login-failed');
  expect(await verdict(sessions.visitor.ask('auth.login', { token: 'x'.repeat(20_000) }))).toBe('disconnected');
  expect(await publish(sessions.user, '*', 'test.ping')).toBe('allowed');
});

test('bad logins fail alike, are limited, and leave no password anywhere', async () => {
  const master = await guarded({ fred: ['.*'], wilma: ['.*'] });
  const told = (user: string, more = {}) =>
    master.logIn(user, more).then(
      () => 'in',
      (error) => error.message,
    );
  const answers = [await told('fred', { password: 'wrong' }), await told('nobody'), await told('barney')];
  expect(new Set(answers).size).toBe(1);
  for (const more of [{ password: '' }, { eauth: 'pam' }, { eauth: '__proto__' }, { token: '../../users' }])
    expect(await told('fred', more)).toContain('authentication failed');

  const guesses = await Promise.all(
    Array.from({ length: 40 }, () => verdict(master.logIn('wilma', { password: 'no' }))),
  );
  expect(guesses.filter((code) => code === 'login-failed')).toHaveLength(30);
  expect(await verdict(master.logIn('wilma'))).toBe('too-many-logins');
  expect(new Set(await Promise.all(Array.from({ length: 40 }, () => told('fred'))))).toEqual(new Set(['in']));
  expect(JSON.stringify([master.logged, master.audit()])).not.toContain(PASSWORD);
  expect(master.modeOf('var/log/salt/audit')).toBe('600');
});

test('a token outlives a restart, is not on disk, and stops working within a session', async () => {
  const master = await guarded({ '*': ['.*'] }, { token_expire_user_override: { file: ['wilma'] } });
  const resume = async (token?: string) => {
    const client = await master.visit();
    await client.ask('auth.login', { token });
    return client;
  };
  const {
    token = '',
    start = 0,
    expire = 0,
  } = (await master.logIn('fred', { makeToken: true, token_expire: 1 })).login;
  expect(Math.round(expire - start)).toBe(43200);
  const [file = ''] = fs.readdirSync(master.config.text('token_dir'));
  expect(master.modeOf(`var/cache/salt/master/tokens/${file}`)).toBe('600');
  expect(file + master.box.read(`master/var/cache/salt/master/tokens/${file}`)).not.toContain(token);

  await master.restart();
  const [first, second] = [await resume(token), await resume(token)];
  expect(await publish(first, '*', 'test.ping')).toBe('allowed');
  await second.ask('auth.logout', {});
  expect(await publish(first, '*', 'test.ping')).toBe('login-failed');

  const brief = await master.logIn('wilma', { makeToken: true, token_expire: 0.3 });
  await soon(async () => expect(await publish(brief, '*', 'test.ping')).toBe('login-failed'));
  expect(await verdict(resume(brief.login.token))).toBe('login-failed');
});

test("a user without @jobs hears their own jobs and no one else's", async () => {
  const master = await guarded({ fred: ['test.ping'] });
  await master.minion('web1');
  const fred = await master.logIn('fred');
  const events = (await fred.listen('salt/job/*'))[Symbol.asyncIterator]();
  await master.publish('web1', { fun: 'pillar.items' });
  await publish(fred, 'web1', 'test.ping');
  expect(toPlain((await events.next()).value.data)).toMatchObject({ user: 'fred', fun: 'test.ping' });
});

const hex = (algorithm: string, text: string) => createHash(algorithm).update(text).digest('hex');

test.each([
  [
    { '^hashtype': 'sha256', '^field_separator': '|', '^username_field': 2, '^password_field': 3 },
    `7|fred|${hex('sha256', PASSWORD)}`,
  ],
  [{ '^filetype': 'htdigest', '^realm': 'salt' }, `fred:other:0\nfred:salt:${hex('md5', `fred:salt:${PASSWORD}`)}`],
  [{ '^filetype': 'htpasswd' }, `\uFEFFfred:${hashSync(PASSWORD, 4).replace('$2b', '$2y')}`],
  [{ '^filetype': 'htpasswd' }, 'fred:$apr1$abcdefgh$E54OCgU0j724tTcB7i2Bo1'],
  [{ '^filetype': 'htpasswd' }, 'fred:{SHA}nG4eGx2wZFBkN6JYtAny2NOwicw='],
])('a password file with %j, row %#', async (options, users) => {
  const master = await guarded({ ...options, '*': ['.*'] }, {}, users);
  expect(await verdict(master.logIn('fred'))).toBe('allowed');
  expect(await verdict(master.logIn('fred', { password: 'wrong' }))).toBe('login-failed');
  expect(await verdict(master.logIn('fre'))).toBe('login-failed');
});

test.each([
  [['*'], 'not a regular expression'],
  [[{ 'test.echo': { args: ['x'] } }], 'read as a target'],
  [[{ '*': [{ 'test.echo': { arg: ['x'] } }] }], 'only args'],
])('the rules %j stop the master from starting', async (fred, complaint) => {
  await expect(guarded({ fred })).rejects.toThrow(complaint);
});

test('config.values masks secrets', async () => {
  const settings = {
    'auth.ldap.bindpw': PASSWORD,
    remote: [`https://me:${PASSWORD}@example.org/x`],
    db: { pass: PASSWORD },
  };
  const master = await guarded({ fred: ['@wheel'] }, settings);
  const values = toPlain(
    (await (await master.logIn('fred')).ask('wheel.call', { fun: 'config.values', arg: [] })).return,
  );
  expect(values).toMatchObject({ token_expire: 43200, remote: ['https://me:**********@example.org/x'] });
  expect(JSON.stringify(values)).not.toContain(PASSWORD);
});

test("a plug-in's back end lets a user in only with a list of groups", async () => {
  const plugin = `export default { auth: { door: (user: string, password: string) => {
    if (user === 'crash') throw new Error('broken');
    return password === 'open' ? { groups: ['ops'] } : 'wrong password';
  } } };`;
  const settings = { plugins: ['@ROOT@/door.ts'], external_auth: { door: { 'ops%': ['test.ping'], '*': ['x'] } } };
  const { config } = await testMaster(settings, { 'door.ts': plugin });
  const logIn = async (username: string, password: string) =>
    (await MasterClient.connect(config.text('sock_dir'))).ask('auth.login', { eauth: 'door', username, password });
  expect(await logIn('ann', 'open')).toMatchObject({ groups: ['ops'], perms: ['test.ping', 'x'] });
  expect(await verdict(logIn('ann', 'shut'))).toBe('login-failed');
  expect(await verdict(logIn('crash', 'open'))).toBe('login-failed');
});
