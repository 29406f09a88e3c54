import fs from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { Cluster } from './support/cluster.js';
import { Fleet } from './support/fleet.js';
import { hasPostgres } from './support/postgres.js';
import { eventually, run } from './support/sandbox.js';

const MINE = { mine_functions: { 'test.echo': ['from the mine'] } };

test('a master is backed up while it runs, and restored in place of a lost one', { timeout: 180_000 }, async () => {
  const fleet = await Fleet.start({ minions: { web1: {} } });
  onTestFinished(() => fleet.stop());
  const saltTs = (command: string, ...args: string[]) =>
    run('salt-ts', [command, '-c', fleet.path('master/etc'), ...args]);
  const [file, bad] = [fleet.path('out/master.backup'), fleet.path('out/bad')];
  await fleet.salt('web1', 'test.echo', 'kept');
  fleet.write('vault/salt-ssh.rsa', 'behind a link');
  fs.symlinkSync(fleet.path('vault'), fleet.path('master/etc/salt/pki/master/ssh'));
  expect(await saltTs('backup', file)).toMatchObject({ code: 0, stdout: expect.stringContaining('keys: 1\n') });
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect((await saltTs('backup', file)).stderr).toContain('already exists');
  fs.symlinkSync(file, fleet.path('out/link'));
  expect((await saltTs('backup', '--force', fleet.path('out/link'))).stderr).toContain('is not a plain file');
  expect((await saltTs('restore', '--force', file)).stderr).toContain('the master is running');
  await fleet.end('master');
  expect((await saltTs('restore', file)).stderr).toContain('there are keys or jobs already');

  const whole = fs.readFileSync(file);
  for (const [content, complaint] of [
    [whole.subarray(0, -3), 'unexpected end of file'],
    [Buffer.concat([whole.subarray(0, -8), Buffer.alloc(8)]), 'incorrect data check'],
    [gzipSync(gunzipSync(whole).subarray(0, -4)), 'it ends too soon'],
    [gzipSync('salt-ts backup 0002\n'), 'it has format 2'],
    [gzipSync('some other file of some length'), 'it is not a backup'],
  ] as const) {
    fs.writeFileSync(bad, content);
    expect((await saltTs('restore', '--force', bad)).stderr).toContain(`cannot read the backup ${bad}: ${complaint}`);
  }
  expect((await fleet.tool('salt-key', '-l', 'acc')).stdout).toContain('web1');

  for (const folder of ['etc/salt/pki', 'var']) fs.rmSync(fleet.path(`master/${folder}`), { recursive: true });
  fleet.write('master/etc/salt/pki/master/master.pem', 'another key');
  expect((await saltTs('restore', file)).stderr).toContain('master.pem differs');
  const [, aside = ''] = /is now (.*)\.$/m.exec((await saltTs('restore', '--force', file)).stdout) ?? [];
  expect(fs.readFileSync(aside, 'utf8')).toBe('another key');
  expect(fleet.read('master/etc/salt/pki/master/ssh/salt-ssh.rsa')).toBe('behind a link');
  expect((await fleet.tool('salt-key', '-l', 'acc')).stdout).toContain('web1');
  fleet.launch('master');
  await fleet.waitFor('web1');
  expect((await fleet.tool('salt-run', 'jobs.last_run', 'function=test.echo')).stdout).toMatch(/return:\s+kept/);
});

test.skipIf(!hasPostgres)(
  'a store moves into PostgreSQL, and by a backup out again',
  { timeout: 180_000 },
  async () => {
    const cluster = await Cluster.create({ users: 'ann:secret\n' });
    const login = {
      external_auth: { file: { '^filename': cluster.path('users'), ann: ['.*'] } },
      token_file: cluster.path('token'),
    };
    await cluster.startMasters(['a'], { ...login, cluster_store: '' });
    cluster.startMinion('web1', cluster.addressOf('a'), MINE);
    await cluster.waitFor('a', 'web1');
    await cluster.json(
      'a',
      'salt',
      '-T',
      '-a',
      'file',
      '--username=ann',
      '--password=secret',
      '*',
      'test.echo',
      'kept',
    );
    const holdings = async (master: string) => ({
      keys: await cluster.json(master, 'salt-key', '-P'),
      job: await cluster.json(master, 'salt-run', 'jobs.last_run', 'function=test.echo'),
      grains: await cluster.json(master, 'salt-run', 'cache.grains', '*'),
      mine: await cluster.json(master, 'salt-run', 'cache.mine', '*'),
    });
    await eventually(async () =>
      expect((await cluster.tool('a', 'salt-run', 'cache.mine', '*')).stdout).toContain('from the mine'),
    );
    const before = await holdings('a');
    await cluster.end('a');

    await cluster.planMaster('a', { ...login, auto_accept: false });
    expect(await cluster.tool('a', 'salt-ts move-store')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('tokens: 1'),
    });
    expect((await cluster.tool('a', 'salt-ts move-store')).stderr).toContain('there are keys or jobs already');
    expect(await holdings('a')).toEqual(before);
    await cluster.planMaster('b', login);
    expect((await cluster.launch('b').ended).stderr).toContain('master.pem is not the key of the masters');
    await cluster.startMaster('a');
    await cluster.waitFor('a', 'web1');

    const file = cluster.path('out/cluster.backup');
    expect((await cluster.tool('a', 'salt-ts backup', file)).code).toBe(0);
    expect((await cluster.tool('b', 'salt-ts restore', '--force', file)).stderr).toContain('is in use by');
    await cluster.end('a');
    await cluster.planMaster('c', { cluster_store: '' });
    for (const master of ['b', 'c']) {
      const restored = await cluster.tool(master, 'salt-ts restore', '--force', file);
      expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining('tokens: 1') });
      expect(await holdings(master)).toMatchObject({ ...before, grains: { web1: { id: 'web1' } } });
    }
  },
);
