import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { text as textOf } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startApi } from '../packages/api/src/index.js';
import { connect } from '../packages/client/src/index.js';
import { Fleet } from './support/fleet.js';
import { eventually, freePorts } from './support/sandbox.js';
import { program } from './support/server-commands.mjs';

const WILMA = { eauth: 'file', username: 'wilma', password: 'marker-one' };
const FRED = { eauth: 'file', username: 'fred', password: 'marker-two' };
const PING = { client: 'local', tgt: '*', fun: 'test.ping' };
const JID = expect.stringMatching(/^\d{20}$/);

let fleet: Fleet;
let port = 0;
let token = '';

interface Sent {
  /** An object goes as JSON, and text as a form. */
  body?: object | string;
  headers?: Record<string, string>;
  port?: number;
}

async function open(path: string, { body, headers, ...to }: Sent = {}, more: https.RequestOptions = {}) {
  const type = typeof body === 'object' ? { 'Content-Type': 'application/json' } : {};
  const request = (more.ca === undefined ? http : https).request({
    host: '127.0.0.1',
    port,
    path,
    method: body === undefined ? 'GET' : 'POST',
    agent: false,
    ...to,
    ...more,
    headers: { 'X-Auth-Token': token, ...type, ...headers },
  });
  request.end(typeof body === 'object' ? JSON.stringify(body) : body);
  return (await once(request, 'response'))[0] as http.IncomingMessage;
}

async function ask(...args: Parameters<typeof open>) {
  const response = await open(...args);
  const { statusCode: status, headers } = response;
  const text = await textOf(response);
  return { status, headers, text, data: headers['content-type'] === 'application/json' ? JSON.parse(text) : undefined };
}

const low = async (command: object) => (await ask('/', { body: command })).data.return;
const logIn = async (body: object) => (await ask('/login', { body })).data.return[0].token as string;

/** Another salt-api for the same master, in this process. */
async function anotherApi(settings: object) {
  const [own = 0] = await freePorts(1);
  fleet.configure('master', 'other', {
    root_dir: fleet.path('master'),
    log_level: 'quiet',
    netapi_enable_clients: ['local'],
    rest_cherrypy: { host: '127.0.0.1', port: own, disable_ssl: true, ...settings },
  });
  const api = await startApi(fleet.path('other/etc'));
  onTestFinished(() => api.stop());
  return own;
}

beforeAll(async () => {
  [port = 0] = await freePorts(1);
  fleet = await Fleet.start({
    files: {
      users: 'wilma:marker-one\nfred:marker-two\n',
      'www/index.html': '<p>app',
      'www/a.js': '1',
      'www/.env': 'x',
    },
    master: {
      token_file: '@ROOT@/out/token',
      rest_cherrypy: {
        host: '127.0.0.1',
        port,
        disable_ssl: true,
        static: '@ROOT@/www',
        app: '@ROOT@/www/index.html',
        cors_origins: ['https://console.example'],
        max_request_body_size: 20_000,
        login_rate_limit: 0,
      },
      netapi_enable_clients: ['local', 'local_async', 'local_batch', 'local_subset', 'runner', 'runner_async', 'wheel'],
      external_auth: {
        file: {
          '^filename': '@ROOT@/users',
          wilma: ['.*', '@runner', '@wheel'],
          fred: ['test.ping', { '*': [{ 'test.(arg|kwarg)$': [{ args: ['hello.*$'] }, { args: ['(a+)+$'] }] }] }],
        },
      },
    },
    minions: {
      web1: { mine_functions: { 'test.ping': [], a: { mine_function: 'test.echo', text: 'hi' }, 'no.such': [] } },
      web2: {},
    },
  });
  fleet.daemons.set('api', fleet.startTool('salt-api', '-l', 'debug'));
  token = await eventually(() => logIn(WILMA));
});

afterAll(() => fleet.stop());

test.each([
  [PING, [{ web1: true, web2: true }]],
  [{ ...PING, tgt: 'nobody' }, [{}]],
  [
    { ...PING, tgt: 'web1', fun: 'test.arg_clean', arg: ['1', 'a=2'], kwarg: { b: '3' } },
    [{ web1: { args: ['1'], kwargs: { a: 2, b: '3' } } }],
  ],
  [{ ...PING, tgt: 'web1', expr_form: 'list', full_return: true }, [{ web1: { ret: true, retcode: 0, jid: JID } }]],
  [
    { ...PING, tgt: 'web1', fun: ['test.ping', 'test.echo'], arg: [[], ['a']] },
    [{ web1: { 'test.ping': true, 'test.echo': 'a' } }],
  ],
  [{ ...PING, fun: 'mine.valid' }, [{ web1: { 'test.ping': [], a: { 'test.echo': [{ text: 'hi' }] } }, web2: null }]],
  [{ ...PING, client: 'local_async' }, [{ jid: JID, minions: ['web1', 'web2'] }]],
  [{ ...PING, client: 'local_batch', batch: 1 }, [{ web1: true }, { web2: true }]],
  [{ ...PING, client: 'local_subset', subset: 1 }, [expect.toBeOneOf([{ web1: true }, { web2: true }])]],
  [{ client: 'runner', fun: 'test.arg', arg: ['1', 'a=2'], x: '1' }, [{ args: [1], kwargs: { a: 2, x: '1' } }]],
  [{ client: 'runner_async', fun: 'test.arg' }, [{ jid: JID, tag: expect.stringContaining('salt/run/') }]],
])('%j', async (command, expected) => {
  expect(await low(command)).toEqual(expected);
});

test.each<[number, string, Sent]>([
  ...['/', '/logout', '/minions', '/hook/x', '/keys', '/run', '/login', '/token'].map(
    (path): [number, string, Sent] => [401, path, { body: PING, headers: { 'X-Auth-Token': '' } }],
  ),
  ...['/minions', '/jobs', '/keys', '/events', '/metrics'].map((path): [number, string, Sent] => [
    401,
    path,
    { headers: { 'X-Auth-Token': '../users' } },
  ]),
  [401, '/run', { body: { ...PING, ...FRED, fun: 'cmd.run' } }],
  [400, '/', { body: { ...PING, client: 'wheel_async' } }],
  [400, '/', { body: { ...PING, client: 'constructor' } }],
  [400, '/', { body: { ...PING, tgt: 'web1 and', tgt_type: 'compound' } }],
  [400, '/', { body: [1] }],
  [400, '/', { body: '{', headers: { 'Content-Type': 'application/json' } }],
  [400, '/', { body: '['.repeat(19_000), headers: { 'Content-Type': 'application/json' } }],
  [400, '/', { body: '!!python/object/apply:os.system [id]', headers: { 'Content-Type': 'text/yaml' } }],
  [400, '/hook/a%0Adata:', { body: {} }],
  [403, '/', { body: PING, headers: { Origin: 'https://other.example' } }],
  [403, '/login', { body: WILMA, headers: { Origin: 'null' } }],
  [404, '/ws', {}],
  ...['../users', '%2e%2e%2fusers', '%2fetc%2fpasswd', '.env', ''].map((path): [number, string, Sent] => [
    404,
    `/static/${path}`,
    {},
  ]),
  [405, '/run', {}],
  [406, '/', { headers: { Accept: 'image/png' } }],
  [406, '/', { body: 'x', headers: { 'Content-Type': 'application/xml' } }],
  [413, '/', { body: 'x'.repeat(20_001) }],
  [413, '/', { body: 'x'.repeat(20_001), headers: { 'Transfer-Encoding': 'chunked' } }],
])('%i for %s (%#), and the next request is served', async (status, path, sent) => {
  // An error may quote the request, so a browser must never take it for a page.
  const headers = { 'content-type': 'application/json', 'x-content-type-options': 'nosniff' };
  expect(await ask(path, sent)).toMatchObject({ status, headers });
  expect((await ask('/health')).data).toEqual({ status: 'ok' });
});

test('forms, YAML, cookies, /run and other origins', async () => {
  const form = await ask('/', { body: 'client=local&tgt=web1&fun=test.arg_clean&arg=a&arg=b&timeout=9' });
  expect(form.data.return).toEqual([{ web1: { args: ['a', 'b'], kwargs: {} } }]);
  const yaml = { 'Content-Type': 'application/x-yaml', Accept: 'application/json;q=0.5, application/x-yaml' };
  expect((await ask('/', { body: '- {client: local, tgt: web1, fun: test.ping}', headers: yaml })).text).toBe(
    'return:\n- web1: true\n',
  );
  const [cookie = ''] = (await ask('/login', { body: WILMA })).headers['set-cookie'] ?? [];
  expect(cookie).toContain('HttpOnly; SameSite=Strict');
  const headers = { 'X-Auth-Token': '', Cookie: `a=b; ${cookie.split(';')[0]}`, Origin: 'https://console.example' };
  expect(await ask('/keys', { headers })).toMatchObject({
    headers: { 'access-control-allow-origin': headers.Origin },
    data: { return: { minions: ['web1', 'web2'] } },
  });
  const both = [
    { ...PING, ...FRED, tgt: 'web1' },
    { client: 'runner', fun: 'test.arg', token },
  ];
  expect((await ask('/run', { body: both })).data.return).toEqual([{ web1: true }, { args: [], kwargs: {} }]);
});

test('a job is started, and found again', async () => {
  const started = await ask('/minions', { body: { tgt: 'web1', fun: 'test.echo', arg: 'later' } });
  expect(started.status).toBe(202);
  const expected = { info: [{ User: 'wilma' }], return: [{ web1: 'later' }] };
  await eventually(async () => expect((await ask(started.data._links.jobs[0].href)).data).toMatchObject(expected));
});

test('a new key comes as a tar file, and a minion that is away as false', async () => {
  const made = await ask('/keys', { body: { mid: 'db1', ...WILMA } });
  expect(execFileSync('tar', ['-xO', 'minion.pem'], { input: made.text }).toString()).toContain('PRIVATE KEY');
  expect((await ask('/keys', { body: { mid: 'db1' } })).status).toBe(409);
  expect(await low({ ...PING, tgt: 'db1' })).toEqual([{ db1: false }]);
  const login = ['--auth=file', '--username=wilma', '--password=marker-one'];
  expect((await fleet.tool('salt-key', ...login, '-y', '-d', 'db*')).stdout).toContain('Key for minion db1 deleted.');
});

test('a hook is heard without its token, until the listener logs out', async () => {
  const own = await logIn(FRED);
  const stream = await open(`/events?token=${own}`, { headers: { 'X-Auth-Token': '' } });
  let heard = '';
  stream.on('data', (chunk) => (heard += chunk));
  const ended = once(stream, 'end');
  await ask('/hook/ci/built', { body: { build: 42 }, headers: { 'x-signature': 'abc' } });
  await ask('/logout', { body: '', headers: { 'X-Auth-Token': own } });
  await ended;
  const event = JSON.parse(/^tag: salt\/netapi\/hook\/ci\/built\ndata: (.*)$/m.exec(heard)?.[1] ?? '');
  expect(event.data).toMatchObject({ post: { build: 42 }, headers: { 'X-Signature': 'abc' } });
  expect(heard).not.toContain(token);
});

test('files and metrics', async () => {
  expect(await ask('/static/a.js')).toMatchObject({
    text: '1',
    headers: { 'content-type': expect.stringContaining('javascript') },
  });
  expect((await ask('/', { headers: { Accept: 'text/html,*/*;q=0.8' } })).text).toBe('<p>app');
  const { text } = await ask('/metrics', { headers: { 'X-Auth-Token': '', Authorization: `Bearer ${token}` } });
  expect(text).toContain('\nsalt_minions_connected 2\n');
  expect(text).toContain('\nsalt_keys{state="accepted"} 2\n');
});

test.runIf(program('openssl'))('TLS, root_prefix, api_acl and the limit on failed logins', async () => {
  const selfSigned =
    'req -x509 -newkey ed25519 -nodes -subj /CN=x -addext subjectAltName=IP:127.0.0.1 -keyout key -out crt';
  execFileSync('openssl', selfSigned.split(' '), { cwd: fleet.root, stdio: 'pipe' });
  const own = await anotherApi({
    disable_ssl: false,
    ssl_crt: '@ROOT@/crt',
    ssl_key: '@ROOT@/key',
    root_prefix: '/salt',
    login_rate_limit: 2,
    api_acl: { users: { '*': ['127.0.0.1'], fred: ['192.0.2.1'] } },
  });
  const statuses = [];
  for (const body of [WILMA, WILMA, WILMA, FRED, { ...WILMA, password: 'wrong' }, WILMA])
    statuses.push((await ask('/salt/login', { port: own, body }, { ca: fleet.read('crt') })).status);
  expect(statuses).toEqual([200, 200, 200, 401, 401, 429]);
});

test("only the master's own config opens the hook to all", async () => {
  const own = await anotherApi({ webhook_disable_auth: true });
  expect((await ask('/hook/x', { port: own, body: {} })).status).toBe(401);
});

test('-T saves a token, and --username alone does not run as the operator', async () => {
  const saved = await fleet.salt('-a', 'file', '-T', '--username=fred', '--password=marker-two', 'web1', 'test.ping');
  expect(saved).toEqual({ web1: true });
  expect((await fleet.tool('salt', '-a', 'file', 'web1', 'test.echo', 'x')).stderr).toContain('fred is not authorized');
  expect((await fleet.tool('salt', '--username=fred', 'web1', 'test.echo', 'x')).code).toBe(2);
});

test('a rule with a full regular expression holds, and one that blows up is given up while others are served', async () => {
  const headers = { 'X-Auth-Token': await logIn(FRED) };
  const run = (arg: string) => ask('/', { body: { ...PING, fun: 'test.arg', arg }, headers });
  expect((await run('hello there')).status).toBe(200);
  expect((await run('hello\nthere')).status).toBe(401);
  const slow = run(`${'a'.repeat(60)}!`);
  expect(await Promise.race([slow, low(PING)])).toEqual([{ web1: true, web2: true }]);
  expect((await slow).data.return).toContain('given up');
});

test('the client library follows jobs, runners and events', async () => {
  const configDir = fleet.path('master/etc');
  const [client, fred] = [await connect({ configDir }), await connect({ configDir, login: FRED })];
  onTestFinished(() => [client, fred].forEach((one) => one.close()));
  await expect(fred.run('*', 'test.echo')).rejects.toMatchObject({ code: 'not-authorized' });
  await expect(client.runner('salt.cmd', { args: ['no.such'] })).rejects.toMatchObject({ code: 'runner-failed' });

  const events = await client.events('salt/job/*/ret/web1');
  const job = await client.run(['web1', 'gone'], 'test.arg_clean', { args: ['a=1'], kwargs: { k: { n: 1.5 } } });
  const seen: unknown[] = [job.missing];
  for await (const result of job) seen.push(result);
  for await (const { data } of events) {
    seen.push(data['jid']);
    break;
  }
  const value = { args: ['a=1'], kwargs: { k: { n: 1.5 } } };
  expect(seen).toEqual([['gone'], { id: 'web1', status: 'returned', retcode: 0, value }, job.jid]);

  const kinds = [];
  const ticker = setInterval(() => void ask('/hook/tick', { body: {} }), 50);
  for await (const { kind } of client.followRunner('state.event', { args: ['*/tick'], kwargs: { count: 1 } }))
    kinds.push(kind);
  clearInterval(ticker);
  expect(kinds).toEqual(['line', 'result']);
});

test('wait_for_offline holds a job for a minion that is away, as a number or as text', async () => {
  const echo = { ...PING, tgt: 'web2', fun: 'test.echo', arg: ['late'] };
  await fleet.end('web2');
  await eventually(async () => expect(await low({ client: 'runner', fun: 'manage.present' })).toEqual([['web1']]));
  expect(await low(echo)).toEqual([{ web2: false }]);
  for (const wrong of [{ wait_for_offline: -1 }, { client: 'local_batch', batch: 1, wait_for_offline: 5 }])
    expect(await ask('/', { body: { ...echo, ...wrong } })).toMatchObject({
      status: 400,
      text: expect.stringContaining('wait_for_offline'),
    });

  const waiting = low({ ...echo, wait_for_offline: 600 });
  const [{ jid }] = (await ask('/', { body: 'client=local_async&tgt=web2&fun=test.ping&wait_for_offline=600' })).data
    .return;
  const status = () => low({ client: 'runner', fun: 'jobs.status', jid });
  expect(await status()).toEqual([{ web2: 'waiting' }]);
  fleet.launch('web2');
  expect(await waiting).toEqual([{ web2: 'late' }]);
  await eventually(async () => expect(await status()).toEqual([{ web2: 'returned' }]));
});

test('with the master down the answer is 503, and no log holds a secret', async () => {
  const master = await fleet.end('master');
  expect((await ask('/health')).status).toBe(503);
  expect((await ask('/', { body: PING })).status).toBe(503);
  const logs = [master?.stderr, (await fleet.end('api'))?.stderr, fleet.read('master/var/log/salt/audit')].join();
  expect(logs).toContain('POST /login 200');
  expect(logs).not.toMatch(new RegExp(`marker-|${token}`));
});
