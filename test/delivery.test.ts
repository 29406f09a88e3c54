import fs from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, freePorts, jidIn } from './support/sandbox.js';

let fleet: Fleet;
beforeAll(async () => {
  const files = {
    'hold.sh':
      'echo ran >> "$1.runs"; for i in $(seq 1200); do [ -e "$1" ] && break; sleep 0.05; done; echo "${1##*/}"',
  };
  fleet = await Fleet.start({ files, minions: { web1: { recon_default: 100, recon_max: 300 } } });
});
afterAll(() => fleet.stop());

const hold = (name: string) => ['cmd.run', `sh ${fleet.path('hold.sh')} ${fleet.path(`out/${name}`)}`];
const salt = (...args: string[]) => fleet.startTool('salt', '--out=txt', ...args);
const stands = (jid: string, status: object) =>
  eventually(async () => expect(await fleet.runner('jobs.status', jid)).toEqual(status));

/** The daemon with its jobs' processes, as a power cut would. */
function killWhole(id: string) {
  process.kill(-Number(fleet.daemons.get(id)?.child.pid), 'SIGKILL');
  return fleet.end(id);
}

test('a return of 50 MB reaches the command and the job cache', { timeout: 180_000 }, async () => {
  const size = 50 * 2 ** 20;
  const command = `head -c ${size} /dev/zero | tr '\\0' x`;
  const { stdout, stderr } = await fleet.tool('salt', 'web1', '--show-jid', '--out=json', 'cmd.run', command);
  expect(JSON.parse(stdout).web1.length).toBe(size);
  expect((await fleet.runner('jobs.lookup_jid', jidIn(stderr))).web1.length).toBe(size);
});

test('salt outlasts a master that is killed, and the job runs once', async () => {
  const command = salt('-t', '40', 'web1', ...hold('a'));
  await eventually(() => fleet.read('out/a.runs'));
  await fleet.end('master', 'SIGKILL');
  fleet.write('out/a', '');
  fleet.launch('master');
  expect(await command.ended).toEqual({ code: 0, stdout: 'web1: a\n', stderr: expect.stringContaining('has stopped') });
  expect(fleet.read('out/a.runs')).toBe('ran\n');
});

test('a job is running, then lost, then died, and is not run again', async () => {
  const jid = await fleet.publish('-t', '600', 'web1', ...hold('b'));
  await eventually(() => fleet.read('out/b.runs'));
  await stands(jid, { web1: 'running' });
  await killWhole('web1');
  await stands(jid, { web1: 'lost' });
  fs.rmSync(fleet.path('web1/var/cache'), { recursive: true });
  fleet.launch('web1');
  await stands(jid, { web1: 'died' });
  expect(await fleet.runner('jobs.lookup_jid', jid)).toEqual({ web1: 'Minion did not return. [died]' });
  expect(fleet.read('out/b.runs')).toBe('ran\n');
});

test('a job returns without its daemon, and only one that was told to waits for an offline minion', async () => {
  const orphan = await fleet.publish('web1', ...hold('c'));
  await eventually(() => fleet.read('out/c.runs'));
  fleet.daemons.get('web1')?.child.kill('SIGKILL');
  for (const name of ['c', 'waits', 'plain', 'expires']) fleet.write(`out/${name}`, '');
  await stands(orphan, { web1: 'returned' });

  const waits = await fleet.publish('--wait-for-offline=600', 'web1', ...hold('waits'));
  const plain = await fleet.publish('web1', ...hold('plain'));
  const expires = await fleet.publish('--wait-for-offline=0.2', 'web1', ...hold('expires'));
  await stands(expires, { web1: 'offline' });
  await fleet.end('master', 'SIGKILL');
  fleet.launch('master');
  await stands(waits, { web1: 'waiting' });
  fleet.launch('web1');
  await stands(waits, { web1: 'returned' });
  await stands(plain, { web1: 'offline' });
  expect(['waits', 'plain', 'expires'].filter((name) => fs.existsSync(fleet.path(`out/${name}.runs`)))).toEqual([
    'waits',
  ]);
});

test('a job does not run again when the master has gone back to an older store', async () => {
  const [cache, backup] = [fleet.path('master/var/cache'), fleet.path('backup')];
  fleet.write('out/d', '');
  await fleet.end('web1');
  const jid = await fleet.publish('--wait-for-offline=600', 'web1', ...hold('d'));
  await fleet.end('master');
  fs.cpSync(cache, backup, { recursive: true });
  for (const name of ['master', 'web1']) fleet.launch(name);
  await stands(jid, { web1: 'returned' });
  await Promise.all([fleet.end('master'), killWhole('web1')]);
  fs.rmSync(cache, { recursive: true });
  fs.renameSync(backup, cache);
  fs.rmSync(fleet.path(`web1/var/cache/salt/minion/spool/${jid}`), { force: true });
  for (const name of ['master', 'web1']) fleet.launch(name);
  await stands(jid, { web1: 'returned' });
  expect((await fleet.runner('jobs.lookup_jid', jid)).web1).toContain('started before');
  expect(fleet.read('out/d.runs')).toBe('ran\n');
});

test('a minion whose key is not accepted is named', async () => {
  fleet.write('master/etc/salt/pki/master/minions_pre/web2', fleet.read('master/etc/salt/pki/master/minions/web1'));
  const { code, stdout, stderr } = await salt('--show-jid', 'web*', 'test.ping').ended;
  expect([code, stdout, stderr]).toEqual([0, 'web1: True\n', expect.stringMatching(/not accepted.*: web2\n/)]);
  await stands(jidIn(stderr), { web1: 'returned', web2: 'unaccepted' });
});

test.each([[['--wait-for-offline=-1']], [['--wait-for-offline=1e9']], [['--wait-for-offline=5', '-b', '1']]])(
  'salt %j is refused',
  async (flags) => {
    const ran = await salt(...flags, '*', 'test.ping').ended;
    expect(ran).toMatchObject({ code: 2, stderr: expect.stringContaining('--wait-for-offline') });
  },
);

test('an unsent return from before spools had owners reaches its master after the list is reordered', async () => {
  const site = await Fleet.plan({ minions: {} });
  onTestFinished(() => site.stop());
  const [own, away] = [site.ports[1], ...(await freePorts(1))].map((port) => `127.0.0.1:${port}`);
  const cache = 'web1/var/cache/salt/minion';
  const startWith = (master: unknown[]) => {
    site.configure('minion', 'web1', { id: 'web1', master, recon_default: 100, recon_max: 300 });
    site.launch('web1');
  };
  site.launch('master');
  startWith([own, away]);
  await site.waitFor('web1');
  const held = `sh ${fleet.path('hold.sh')} ${site.path('out/kept')}`;
  const jid = await site.publish('web1', 'cmd.run', held);
  await eventually(() => site.read('out/kept.runs'));
  await site.end('master');
  site.write('out/kept', '');
  await eventually(() => site.read(`${cache}/spool/${jid}`));
  await site.end('web1');

  fs.rmSync(site.path(`${cache}/spools-v1.json`));
  startWith([own, away]);
  await eventually(() => site.read(`${cache}/spools-v1.json`));
  await site.end('web1');
  startWith([away, own]);
  site.launch('master');
  await eventually(async () =>
    expect((await site.tool('salt-run', '--out=txt', 'jobs.lookup_jid', jid)).stdout).toBe('web1: kept\n'),
  );
});
