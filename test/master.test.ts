import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { startRelay } from './support/relay.js';
import { eventually, jidIn } from './support/sandbox.js';

/** Passes connections from `host` on to the master, on the same ports, and keeps every byte. */
async function tap(host: string, ports: number[]) {
  const seen: Buffer[] = [];
  for (const port of ports) await startRelay(port, { host, port, onBytes: (bytes) => seen.push(bytes) });
  return () => Buffer.concat(seen);
}

describe.each(['zeromq', 'tcp'])('%s', (transport) => {
  test("the wire holds none of a job's text, another minion gets none of it, and a killed minion is reported", async () => {
    const fleet = await Fleet.plan({
      master: { transport },
      minions: { 'the-target': { transport, master: '127.0.0.2' }, bystander: { transport, master: '127.0.0.3' } },
    });
    onTestFinished(() => fleet.stop());
    const [target, bystander] = [await tap('127.0.0.2', fleet.ports), await tap('127.0.0.3', fleet.ports)];
    for (const name of ['master', 'the-target', 'bystander']) fleet.launch(name);
    await fleet.waitFor('the-target', 'bystander');

    const secret = 'open-sesame '.repeat(5000);
    expect(await fleet.salt('the-target', 'test.echo', `${secret}!`)).toEqual({ 'the-target': `${secret}!` });
    expect(['open-sesame', 'test.echo', 'the-target'].filter((text) => target().includes(text))).toEqual([]);
    expect(target().length).toBeGreaterThan(2 * secret.length);
    expect(bystander().length).toBeLessThan(secret.length);

    await fleet.end('bystander', 'SIGKILL');
    await eventually(async () =>
      expect((await fleet.tool('salt-run', 'manage.present')).stdout).toBe('- the-target\n'),
    );
    expect(await fleet.tool('salt', '-t', '3600', 'bystander', 'test.ping')).toMatchObject({
      code: 1,
      stdout: 'bystander:\n    Minion did not return. [Not connected]\n',
    });
  });

  test('a port in use is one line', async () => {
    const fleet = await Fleet.plan({ master: { transport }, minions: {} });
    const squatter = net.createServer().listen(fleet.ports[1], '127.0.0.1');
    onTestFinished(() => fleet.stop().then(() => void squatter.close()));
    await once(squatter, 'listening');
    expect(await fleet.launch('master').ended).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^[^\n]*in use[^\n]*ret_port.\n$/),
    });
  });
});

describe('a fleet of two', () => {
  const WEB1 = `web1-${'a'.repeat(50)}`;
  let fleet: Fleet;
  beforeAll(async () => {
    fleet = await Fleet.start({
      files: {
        'pillar/top.sls': "base: {'*': [own]}",
        'pillar/own.sls': `{% if grains.code and salt['cmd.run']('ls @ROOT@/out') == 'hang' %}{% do salt['cmd.shell']('echo $$ > @ROOT@/out/hung; sleep 999') %}{% endif %}\nwho: {{ grains.id }}`,
      },
      master: { salt_cp_chunk_size: 50_000, worker_threads: 1 },
      minions: { [WEB1]: { grains: { code: 3 } }, web2: { grains: { code: 0 } } },
    });
  });
  afterAll(() => fleet.stop());
  const salt = (...args: string[]) => fleet.tool('salt', ...args);

  test('a regular expression that blows up is given up, while pings are answered', async () => {
    const slow = salt('-E', 'web1-(a+)+b', 'test.ping');
    expect(await fleet.salt('web2', 'test.ping')).toEqual({ web2: true });
    expect(await slow).toMatchObject({ code: 1, stderr: expect.stringContaining('given up') });
    expect(await fleet.salt('-E', 'web\\d$', 'test.ping')).toEqual({ web2: true });
  });

  test("a pillar that hangs holds up no other minion's ping or pillar, even with one worker", async () => {
    await fleet.salt('*', 'pillar.get', 'who');
    fleet.write('out/hang', '');
    const hanging = fleet.salt(WEB1, 'pillar.items');
    await eventually(() => expect(fleet.read('out/hung')).toMatch(/\d\n/));
    expect(await fleet.salt('web2', 'test.ping')).toEqual({ web2: true });
    expect(await fleet.salt('web2', 'pillar.items')).toEqual({ web2: { who: 'web2' } });
    const stat = fs.readFileSync(`/proc/${Number(fleet.read('out/hung'))}/stat`, 'utf8');
    fs.rmSync(fleet.path('out/hang'));
    process.kill(Number(stat.split(' ')[3]), 'SIGKILL');
    expect((await hanging)[WEB1]).toHaveProperty('_errors');
  });

  test('a batch exits with the worst code, and --failhard starts no further minion', async () => {
    const job = ['*', 'cmd.shell', 'echo >> out; exit {{ grains.code }}', 'template=jinja', `cwd=${fleet.path('out')}`];
    expect(await salt('-b', '50%', '--failhard', ...job)).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('web2'),
    });
    expect(fleet.read('out/out')).toBe('\n');
    const { code, stdout } = await salt(
      '--batch-safe-limit=2',
      '--batch-safe-size=1',
      '--static',
      '--out=json',
      ...job,
    );
    expect([code, JSON.parse(stdout)]).toEqual([3, { [WEB1]: '', web2: '' }]);
  });

  test('prose stays out of JSON', async () => {
    const { stdout, stderr } = await salt('-v', '--summary', '--out=json', 'web2', 'test.ping');
    expect(JSON.parse(stdout)).toEqual({ web2: true });
    expect(stderr).toMatch(/jid \d{20}[^]*returned: 1/);
  });

  test('Ctrl-C says how to get the job back', async () => {
    const { child, seen, ended } = fleet.startTool('salt', '--show-jid', 'web2', 'test.sleep', '999');
    const jid = await eventually(() => jidIn(seen.stdout));
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining(`jobs.lookup_jid ${jid}`) });
    await eventually(async () => expect((await salt('web2', 'saltutil.running')).stdout).toContain(jid));
    await salt('web2', 'saltutil.kill_job', jid);
  });

  test('salt-cp sends a folder in pieces, and a binary file whole', async () => {
    const bytes = randomBytes(120_000);
    fleet.write('tree/sub/blob', bytes);
    fleet.write('tree/nothing', '');
    expect((await fleet.tool('salt-cp', '-C', 'web2', fleet.path('tree'), fleet.path('out'))).code).toBe(0);
    expect((await fleet.tool('salt-cp', 'web2', fleet.path('tree/sub/blob'), fleet.path('out'))).code).toBe(0);
    for (const name of ['out/tree/sub/blob', 'out/blob'])
      expect(fs.readFileSync(fleet.path(name)).equals(bytes)).toBe(true);
    expect(fleet.read('out/tree/nothing')).toBe('');
  });

  test.each([
    ['salt', ['nobody', 'test.ping'], 2, 'No minions matched'],
    ['salt', ['-L', 'web2,ghost', 'test.ping'], 1, 'No accepted key'],
    ['salt', ['-C', 'web2 and', 'test.ping'], 1, 'position 8'],
    ['salt', ['-E', '-G', 'a', 'test.ping'], 2, '-E and -G'],
    ['salt', ['web2'], 2, 'name a function'],
    ['salt', ['--out=jsno', 'web2', 'test.ping'], 1, '"json"'],
    ['salt', ['-d', 'test.ping'], 0, 'test.ping:\n'],
    ['salt', ['-H'], 1, 'no roster'],
    ['salt-run', ['jobs.lookup_jdi', '1'], 1, 'jobs.lookup_jid'],
    ['salt-run', ['-d', 'manage'], 0, 'manage.up:'],
    ['salt-run', ['pillar.show_pillar', 'web2'], 0, 'who:\n    web2'],
    ['salt-cp', ['web2', '/no/such/file', '/tmp'], 1, 'ENOENT'],
  ])('%s %j exits %d', async (command, args, code, mention) => {
    const ran = await fleet.tool(command, ...args);
    expect([ran.code, ran.stdout + ran.stderr]).toEqual([code, expect.stringContaining(mention)]);
  });

  test.each(['salt', 'salt-cp', 'salt-ssh'])('%s -H lists a roster that is a template', async (command) => {
    const roster = fleet.path('master/etc/roster');
    fleet.write(
      'master/etc/roster',
      '{% for n in [1, 2] %}\ndb{{ n }}: {host: db{{ n }}.lan, passwd: x}\n{% endfor %}',
    );
    const { stdout } = await fleet.tool(command, '-H', '--out=json');
    expect(JSON.parse(stdout)).toEqual({ [roster]: { db1: 'db1.lan', db2: 'db2.lan' } });
  });
});

test('a pillar is given up after pillar_timeout', async () => {
  const files = { 'pillar/top.sls': "{% do salt['test.sleep'](999) %}" };
  const fleet = await Fleet.plan({ files, master: { pillar_timeout: 1 }, minions: {} });
  onTestFinished(() => fleet.stop());
  expect(await fleet.tool('salt-run', 'pillar.show_pillar', 'web1')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('given up'),
  });
});

test('a pillar_timeout that no timer can hold does not end a pillar at once', async () => {
  const fleet = await Fleet.plan({ master: { pillar_timeout: 10 ** 8 }, minions: {} });
  onTestFinished(() => fleet.stop());
  expect(await fleet.tool('salt-run', 'pillar.show_pillar', 'web1')).toMatchObject({ code: 0 });
});

test('with the master stopped, salt-key works and salt says what is wrong', async () => {
  const fleet = await Fleet.plan({ minions: {} });
  onTestFinished(() => fleet.stop());
  const key = (...args: string[]) => fleet.tool('salt-key', ...args);
  const listed = async () => JSON.parse((await key('--out=json')).stdout);
  const generate = ['--gen-keys=web1', '--gen-keys-dir', fleet.path('out')];
  const finger = JSON.parse((await key(...generate, '--out=json')).stdout).return;
  expect((await key(...generate)).stderr).toContain('already exists');
  for (const id of ['web1', 'web2'])
    fleet.write(`master/etc/salt/pki/master/minions_pre/${id}`, fleet.read('out/web1.pub'));

  expect((await key('-f', 'web1')).stdout).toBe(`Unaccepted Keys:\nweb1:  ${finger}\n`);
  expect(await key('-F', 'master')).toMatchObject({ code: 0, stdout: expect.stringContaining(finger) });
  expect((await key('-A')).code).toBe(1);
  await key('-y', '-a', 'web*');
  await key('-y', '-r', 'web2');
  expect(await listed()).toMatchObject({ minions: ['web1', 'web2'], minions_pre: [] });
  await key('-y', '-r', 'web2', '--include-accepted');
  await key('-y', '-d', 'web1,other');
  expect(await listed()).toEqual({ minions: [], minions_pre: [], minions_rejected: ['web2'], minions_denied: [] });
  for (const ran of [await fleet.tool('salt', '*', 'test.ping'), await fleet.tool('salt-run', 'manage.up')]) {
    expect(ran).toMatchObject({ code: 1, stderr: expect.stringContaining('start salt-master') });
  }
});

test('a password in the settings reaches the operator who asks, and stays out of the job cache', async () => {
  const fleet = await Fleet.start({ master: { store: { user: 'ann', password: 'hunter22' } }, minions: { m1: {} } });
  onTestFinished(() => fleet.stop());
  for (const call of [['config.get', 'store'], ['config.get', 'store:password'], ['test.get_opts']])
    expect((await fleet.tool('salt-run', ...call)).stdout).toContain('hunter22');
  const jids = Object.keys(await fleet.runner('jobs.list_jobs'));
  const cached = await Promise.all(
    jids.map(async (jid) => (await fleet.tool('salt-run', 'jobs.print_job', jid)).stdout),
  );
  expect(cached.filter((text) => text.includes('**********'))).toHaveLength(3);
  expect(cached.join()).not.toContain('hunter22');
});
