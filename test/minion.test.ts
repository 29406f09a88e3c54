import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, run } from './support/sandbox.js';

describe('a minion with a master', () => {
  let fleet: Fleet;
  beforeAll(async () => {
    const files = {
      'wait.sh': 'for i in $(seq 600); do [ -e "$1" ] && break; sleep 0.05; done; echo once >> "$1.runs"',
      'salt/after.txt': 'fetched alone\n',
      'salt/restart.sls':
        'wait: {cmd.run: [name: sh @ROOT@/wait.sh @ROOT@/out/a]}\n@ROOT@/out/after: {file.managed: [source: salt://after.txt]}',
    };
    fleet = await Fleet.start({
      files,
      master: { file_recv: true },
      minions: { web1: { mine_functions: { 'test.echo': ['hi'] } } },
    });
  });
  afterAll(() => fleet.stop());

  async function startJob(...call: string[]) {
    const jid = await fleet.publish('web1', ...call);
    await eventually(async () => expect((await fleet.salt('web1', 'saltutil.find_job', jid)).web1.jid).toBe(jid));
    return jid;
  }
  const returned = (jid: string) =>
    eventually(async () => {
      const { web1 } = await fleet.runner('jobs.lookup_jid', jid);
      expect(web1).toBeDefined();
      return web1;
    });

  test('a state run outlives a restart of the daemon, and its return arrives', async () => {
    const jid = await startJob('state.apply', 'restart');
    fleet.daemons.get('web1')?.child.kill('SIGKILL');
    fleet.launch('web1');
    await fleet.waitFor('web1');
    fleet.write('out/a', '');
    expect(Object.values((await returned(jid)) as object)).toMatchObject([{ result: true }, { result: true }]);
    expect([fleet.read('out/after'), fleet.read('out/a.runs')]).toEqual(['fetched alone\n', 'once\n']);
  });

  test('a return waits on disk for a master that is down', async () => {
    const jid = await startJob('cmd.run', `sh ${fleet.path('wait.sh')} ${fleet.path('out/b')}; echo done`);
    await fleet.end('master');
    fleet.write('out/b', '');
    await eventually(() => expect(fs.readdirSync(fleet.path('web1/var/cache/salt/minion/spool'))).toContain(jid));
    fleet.launch('master');
    await fleet.waitFor('web1');
    expect(await returned(jid)).toBe('done');
  });

  test('a killed job says so', async () => {
    const jid = await startJob('test.sleep', '60');
    await fleet.salt('web1', 'saltutil.kill_job', jid);
    expect(await returned(jid)).toContain('SIGKILL');
  });

  test('a grain set by a local salt-call can be targeted', async () => {
    await fleet.saltCall('web1', '--local', 'grains.setval', 'rack', 'r9');
    await eventually(async () => expect(await fleet.salt('-G', 'rack:r9', 'test.ping')).toEqual({ web1: true }));
  });

  test('grains set at the same time are all kept', async () => {
    await Promise.all(['a', 'b', 'c'].map((key) => fleet.salt('web1', 'grains.append', 'letters', key)));
    expect((await fleet.salt('web1', 'grains.get', 'letters')).web1.toSorted()).toEqual(['a', 'b', 'c']);
  });

  test('a cached file follows an edit of the same size, and a change into a folder', async () => {
    const cached = async (url: string) =>
      fs.readFileSync((await fleet.salt('web1', 'cp.cache_file', url)).web1, 'utf8');
    fleet.write('salt/thing', 'one');
    expect(await cached('salt://thing')).toBe('one');
    fleet.write('salt/thing', 'two');
    expect(await cached('salt://thing')).toBe('two');
    fs.rmSync(fleet.path('salt/thing'));
    fleet.write('salt/thing/inside', 'three');
    expect(await cached('salt://thing/inside')).toBe('three');
  });

  test('a file of several chunks goes down and up whole', async () => {
    const content = Buffer.alloc(2 * 2 ** 20, 'abcdefg');
    fleet.write('salt/big', content);
    await fleet.salt('web1', 'cp.get_file', 'salt://big', fleet.path('out/big'), 'gzip=1');
    expect(await fleet.salt('web1', 'cp.push', fleet.path('out/big'), 'upload_path=/big')).toEqual({ web1: true });
    expect(fs.readFileSync(fleet.path('master/var/cache/salt/master/minions/web1/files/big')).equals(content)).toBe(
      true,
    );
  });

  test('mine_functions reach the mine at start', async () => {
    await eventually(async () =>
      expect(await fleet.salt('web1', 'mine.get', '*', 'test.echo')).toEqual({ web1: { web1: 'hi' } }),
    );
  });

  test('a second daemon is refused, and SIGTERM stops the first cleanly', async () => {
    const second = await run('salt-minion', ['-c', fleet.path('web1/etc')]);
    expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^salt-minion: already running.*\n$/) });
    expect((await fleet.end('web1'))?.code).toBe(0);
    expect(fs.existsSync(fleet.path('web1/var/run/salt-minion.pid'))).toBe(false);
  });

  test('-d returns once the daemon is up', async () => {
    expect((await run('salt-minion', ['-c', fleet.path('web1/etc'), '-d'])).code).toBe(0);
    const pid = Number(fleet.read('web1/var/run/salt-minion.pid'));
    onTestFinished(async () => {
      process.kill(pid);
      await eventually(() => expect(fs.existsSync(fleet.path('web1/var/run/salt-minion.pid'))).toBe(false));
    });
    await fleet.waitFor('web1');
  });
});

test.each(['zeromq', 'tcp'])('a master out of reach over %s is one clear line', async (transport) => {
  const fleet = await Fleet.plan({ minions: { web1: { transport } } });
  onTestFinished(() => fleet.stop());
  const { code, stderr } = await fleet.saltCall('web1', 'test.ping');
  expect(code).toBe(1);
  expect(stderr).toMatch(/^salt-call: cannot reach the master at 127\.0\.0\.1:\d+.*check "master".*\n$/);
});
