import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { StandInEngine } from './support/docker-engine.js';
import { masterless } from './support/sandbox.js';
import { slsOf } from './support/sls.js';

type Row = readonly [state: string, args: object, expected: object];

async function setUp(files = {}) {
  const box = masterless(files, { 'docker.url': 'unix://@ROOT@/engine.sock' });
  const engine = new StandInEngine();
  engine.registry.set('web:latest', 'first').set('web:2', 'second');

  /** Applies one state for each row, in order, and checks their returns. */
  async function expectReturns(rows: readonly Row[], ...words: string[]) {
    box.write('salt/s.sls', slsOf(rows));
    const returns = Object.values(await box.call('state.apply', 's', ...words));
    expect(returns).toMatchObject(rows.map(([, , expected]) => expected));
  }
  return { box, engine, expectReturns, listen: () => engine.listen(box.path('engine.sock')) };
}

const changed = (changes: object) => ({ result: true, changes });
const same = { result: true, changes: expect.toSatisfy((changes: object) => Object.keys(changes).length === 0) };
const failed = (why: string) => ({ result: false, comment: expect.stringContaining(why) });
const RUNNING = 'docker_container.running';

test('a container is created, left alone, and replaced when it differs', async () => {
  const { engine, expectReturns, listen } = await setUp();
  await listen();
  const web = {
    name: 'web',
    image: 'web',
    command: 'serve --title "a b"',
    environment: [{ MODE: 1 }, 'B=x=y'],
    port_bindings: ['127.0.0.1:8080:80', '53:53/udp'],
    binds: '/srv:/data:ro',
    restart_policy: 'on-failure:3',
    mem_limit: '1g',
  };
  const { binds: _, ...unbound } = web;
  const watch = [{ test: 's0' }];
  await expectReturns([
    ['test.succeed_with_changes', {}, {}],
    [RUNNING, web, changed({ image: { Status: 'Downloaded' }, state: { old: null, new: 'running' } })],
    [RUNNING, web, same],
    [RUNNING, { ...web, mem_limit: '1k' }, failed('Minimum memory')],
    [RUNNING, { ...web, networks: ['nowhere'], force: true }, failed('nowhere not found')],
    [RUNNING, { ...web, privilged: true }, failed('privilged')],
    [RUNNING, web, same],
    [RUNNING, { ...web, watch, watch_action: 'SIGHUP' }, changed({ signal: 'SIGHUP' })],
    [RUNNING, { ...web, watch }, changed({ forced_update: true })],
    [RUNNING, unbound, changed({ container: { HostConfig: { Binds: { old: [web.binds], new: null } } } })],
    [RUNNING, { ...web, image: 'web:2' }, changed({ container_id: { removed: [expect.any(String)] } })],
  ]);
  expect([...engine.containers]).toMatchObject([
    {
      Name: '/web',
      Image: engine.images.get('web:2').Id,
      State: { Running: true },
      Config: {
        Cmd: ['serve', '--title', 'a b'],
        Env: ['MODE=1', 'B=x=y', 'PATH=/bin'],
        ExposedPorts: { '53/udp': {} },
      },
      HostConfig: {
        Memory: 2 ** 30,
        RestartPolicy: { Name: 'on-failure', MaximumRetryCount: 3 },
        PortBindings: {
          '80/tcp': [{ HostIp: '127.0.0.1', HostPort: '8080' }],
          '53/udp': [{ HostIp: '', HostPort: '53' }],
        },
      },
    },
  ]);
  const shortId = engine.container('web').Id.slice(0, 2);
  await expectReturns([
    ['docker_container.absent', { name: shortId, force: true }, same],
    ['docker_container.absent', { name: '../volumes/data' }, failed('no name')],
    ['docker_container.absent', { name: 'web' }, failed('is running')],
    ['docker_container.stopped', { name: 'web' }, changed({ web: { state: { old: 'running', new: 'stopped' } } })],
    ['docker_container.stopped', { name: 'web' }, same],
    ['docker_container.absent', { name: 'web' }, changed({ removed: [engine.container('web').Id] })],
    ['docker_container.stopped', { name: 'web' }, failed('no container')],
  ]);
});

test('a network keeps its containers when it is created anew', async () => {
  const { expectReturns, listen } = await setUp();
  await listen();
  const web = { name: 'web', image: 'web', networks: [{ back: [{ aliases: ['www'] }] }] };
  const back = { name: 'back', subnet: '10.9.0.0/24' };
  await expectReturns([
    ['docker_network.present', back, changed({ created: true })],
    ['docker_network.present', back, same],
    [RUNNING, web, { result: true }],
    ['docker_network.present', { ...back, internal: true }, changed({ recreated: true, reconnected: ['web'] })],
    [RUNNING, web, same],
    ['docker_network.absent', { name: 'back' }, changed({ disconnected: ['web'], removed: true })],
    ['docker_volume.present', { name: 'data' }, changed({ created: { Name: 'data' } })],
    ['docker_volume.present', { name: 'data', driver: 'nfs' }, failed('losing its data')],
    ['docker_volume.absent', { name: 'data' }, changed({ removed: true })],
  ]);
});

test('images are pulled with a login, built, loaded and removed', async () => {
  const { box, engine, expectReturns, listen } = await setUp({
    'pillar/top.sls': "base: {'*': [logins]}",
    'pillar/logins.sls': 'docker-registries: {"https://reg.test/v2/": {username: ann, password: secret}}',
    'salt/saved.tar': 'an archive',
    'app/Dockerfile': 'FROM web',
    'app/.dockerignore': '**/*.key\r\nDockerfile\r\n',
    'app/src/main.js': '',
    'app/src/private.key': '',
  });
  await listen();
  engine.registry.set('reg.test/team/app:1', 'private');
  const PRESENT = 'docker_image.present';
  await expectReturns([
    [PRESENT, { name: 'reg.test/team/app', tag: 1 }, changed({ Layers: { Pulled: ['layer1'] } })],
    [PRESENT, { name: 'reg.test/team/app:1', force: true }, same],
    [PRESENT, { name: 'unknown' }, failed('manifest unknown')],
    [PRESENT, { name: 'app', build: box.path('app') }, changed({ Image: 'app:latest' })],
    [PRESENT, { name: 'mine', load: 'salt://saved.tar' }, changed({ Image: 'mine:latest' })],
    ['docker_image.absent', { images: ['app', 'never'] }, changed({ Tags: ['app:latest'] })],
  ]);
  const logins = engine.writes.map(({ headers }) =>
    Buffer.from(String(headers['x-registry-auth'] ?? ''), 'base64').toString(),
  );
  expect(logins.slice(1, 3)).toEqual(['{"username":"ann","password":"secret"}', '']);
  const input = engine.writes.find(({ line }) => line.startsWith('POST /build'))?.body;
  expect(execFileSync('tar', ['t'], { input, encoding: 'utf8' })).toMatch(
    /^.dockerignore\nDockerfile\nsrc\/?\nsrc\/main.js\n$/,
  );
});

test('a dry run only reads, and needs no engine', async () => {
  const { engine, expectReturns, listen } = await setUp();
  const states = [RUNNING, 'docker_image.present', 'docker_network.present', 'docker_volume.present'];
  const rows = (expected: object): Row[] =>
    states.map((state) => [state, { name: 'web', ...(state === RUNNING && { image: 'web' }) }, expected]);
  await expectReturns(rows(failed('engine.sock')));
  await expectReturns(rows({ result: null }), 'test=True');
  await listen();
  await expectReturns(rows({ result: null }), 'test=True');
  expect(engine.writes).toEqual([]);
});

test('functions drive a container', async () => {
  const { box, listen } = await setUp();
  await listen();
  const { Id } = await box.call('docker.create', 'web', 'name=web', 'start=True');
  expect(await box.call('docker.ps')).toMatchObject({ [Id]: { Names: ['/web'], Time_Created_Epoch: 0 } });
  expect(await box.call('docker.logs', 'web')).toBe('out\nerr\n');
  expect(await box.call('docker.pause', 'web')).toEqual({ result: true, state: { old: 'running', new: 'paused' } });
  expect(await box.call('docker.version')).toMatchObject({ VersionInfo: [27, 3, 1] });
  expect(await box.call('docker.rm', 'web', 'stop=True')).toEqual([Id]);
});
