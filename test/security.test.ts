import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { dial, ephemeralKeyPair } from '../packages/transport/src/internal.js';
import { Fleet } from './support/fleet.js';
import { masterless, run } from './support/sandbox.js';

const SECRET = 'marker-4f9c2a';
const CACHE = 'web1/var/cache/salt/minion';

describe('daemons that start under umask 0 and log everything', () => {
  let fleet: Fleet;
  beforeAll(async () => {
    const talkative = { log_level: 'all', pidfile: '/daemon.pid' };
    fleet = await Fleet.plan({
      files: {
        'pillar/top.sls': "base: {'web1': [own, noisy], 'web2': [role]}",
        'pillar/own.sls': `password: ${SECRET}\n__proto__: {a: 1}\nconstructor: {prototype: {b: 2}}`,
        'pillar/noisy.sls': "{% do salt['log.error'](grains.motto) %}echo: {{ pillar.get('note') }}",
        'pillar/role.sls': 'role: web',
        'salt/s.sls': '@ROOT@/out/conf: {file.managed: [contents_pillar: password, show_changes: False]}',
        'salt/d/served': 'served',
        'out/victim': 'intact',
        'web1/etc/minion.d/loose.conf': '',
      },
      master: { ...talkative, ext_pillar_first: true, ext_pillar: [{ cmd_json: 'echo {}' }] },
      minions: { web1: { ...talkative, grains: { motto: 'x\x1b[2J\n[ERROR   ] forged' } } },
    });
    fs.chmodSync(fleet.path('web1/etc/minion.d/loose.conf'), 0o666);
    for (const name of ['master', 'web1']) fs.symlinkSync(fleet.path('out/victim'), fleet.path(`${name}/daemon.pid`));
    const umask = process.umask(0);
    for (const name of ['master', 'web1']) fleet.launch(name);
    process.umask(umask);
    await fleet.waitFor('web1');
    await fleet.salt('web1', 'pillar.items');
  });
  afterAll(() => fleet.stop());

  test("a link in the pid file's place is not written through", () => {
    expect(fleet.read('out/victim')).toBe('intact');
  });

  test('a config file that anyone can change is warned of', () => {
    expect(fleet.logOf('web1').match(/any user can change \S+/g)).toEqual([expect.stringContaining('loose.conf')]);
  });

  test.each<[string, (copy: string) => void]>([
    ['a file of the same size', (copy) => fs.writeFileSync(copy, 'forged')],
    ['a link', (copy) => fs.symlinkSync(fleet.path('out/victim'), copy)],
  ])("%s in the minion's cache is neither trusted nor followed", async (_what, plant) => {
    const { web1: copy } = await fleet.salt('web1', 'cp.cache_file', 'salt://d/served');
    fs.rmSync(copy);
    plant(copy);
    await fleet.salt('web1', 'cp.cache_file', 'salt://d/served');
    expect([fs.readFileSync(copy, 'utf8'), fleet.read('out/victim')]).toEqual(['served', 'intact']);
  });

  test('a value of pillar reaches its file, and no log', async () => {
    await fleet.salt('web1', 'state.apply', 's');
    expect(await fleet.salt('web1', 'pillar.get', 'password')).toEqual({ web1: SECRET });
    expect(await fleet.salt('web1', 'test.echo', SECRET)).toEqual({ web1: SECRET });
    expect(fleet.read('out/conf')).toBe(`${SECRET}\n`);
    expect(fleet.logOf('master') + fleet.logOf('web1')).not.toContain(SECRET);
  });

  test("names of JavaScript's own members stay data from pillar to the output", async () => {
    const { stdout } = await fleet.tool('salt', '--out=json', '--out-indent=-1', 'web1', 'pillar.items');
    expect(stdout).toContain('"__proto__": {"a": 1}, "constructor": {"prototype": {"b": 2}}');
  });

  test("a minion's text cannot drive the terminal or forge a record of the master's log", () => {
    expect(fleet.logOf('master')).toContain('forged');
    expect(fleet.logOf('master')).not.toMatch(/\x1b|^\[ERROR {3}\] forged/m);
  });

  test('a minion gets only its own pillar, and its override of that is not what targets see', async () => {
    const [port = 0] = fleet.ports.slice(1);
    const login = { transport: 'zeromq', host: '127.0.0.1', port, keyPair: ephemeralKeyPair(), verifyMaster() {} };
    const web2 = await dial({ ...login, id: 'web2' });
    onTestFinished(() => web2.close());
    const asked = { id: 'web1', grains: { id: 'web1' }, adopt: true };
    expect(await web2.request('pillar', asked)).toEqual(new Map([['role', 'web']]));
    expect(await web2.request('pillar', { ...asked, override: { role: 'db' } })).toEqual(new Map([['role', 'db']]));
    expect(await fleet.runner('cache.pillar', 'web2')).toEqual({ web2: { role: 'web' } });
  });

  test("a minion's override adds no key through a template that reads pillar", async () => {
    const items = async (note: string) =>
      (await fleet.salt('web1', 'pillar.items', `pillar=${JSON.stringify({ note })}`)).web1;
    expect(await items('plain')).toMatchObject({ echo: 'plain' });
    expect(await items('x\nadmin: true')).toHaveProperty('_errors');
    expect(fleet.logOf('master')).toContain('noisy.sls:1');
  });

  test("the minion's key and cache are closed to others, and others can write nothing of it", () => {
    const withModes = (top: string) =>
      ['.', ...fs.readdirSync(fleet.path(top), { recursive: true, encoding: 'utf8' })].map(
        (name) => [name, fs.statSync(fleet.path(`${top}/${name}`), { throwIfNoEntry: false })?.mode ?? 0] as const,
      );
    const secrets = [CACHE, 'web1/etc/salt/pki/minion'].flatMap(withModes);
    expect(secrets.filter(([name, mode]) => mode & 0o077 && !name.endsWith('.pub'))).toEqual([]);
    const made = ['web1/var', 'web1/etc/salt', 'master/var', 'master/etc/salt'].flatMap(withModes);
    const isSocket = (mode: number) => (mode & fs.constants.S_IFMT) === fs.constants.S_IFSOCK;
    expect(made.filter(([, mode]) => mode & 0o022 && !isSocket(mode))).toEqual([]);
  });
});

test('shell characters reach a program as one argument', async () => {
  const box = masterless({ 'bin/git': '#!/bin/sh\nprintf "%s\\n" "$@" >>@ROOT@/out/argv\n' });
  fs.chmodSync(box.path('bin/git'), 0o755);
  const url = `/srv/a b; touch ${box.path('out/ran')} $(touch ${box.path('out/ran')})`;
  const words = ['-c', box.path('minion1/etc'), 'git.clone', box.path('out/clone'), `url=${url}`];
  await run('salt-call', words, { PATH: `${box.path('bin')}:${process.env.PATH}` });
  expect(box.read('out/argv')).toContain(`--\n${url}\n`);
  expect(fs.existsSync(box.path('out/ran'))).toBe(false);
});
