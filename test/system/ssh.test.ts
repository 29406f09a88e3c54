import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Bed, BIN } from './bed/bed.js';
import { linkBeds } from './bed/network.js';

let master: Bed;
let host: Bed;

const ROSTER = `
plain: {host: target, user: root, grains: {role: web}}
bysudo: {host: target, user: ops, passwd: "it's $ecret", sudo: True}
wrong: {host: target, user: ops, passwd: guess}
silent: {host: target, port: 2222, timeout: 5}
`;

async function saltSsh(words: string, bin = BIN) {
  const { code, stdout, stderr } = await master.run(['sh', '-c', `${bin}/salt-ssh --out=json -s ${words}`]);
  if (stdout === '') throw new Error(stderr);
  return { code, ...JSON.parse(stdout) };
}

beforeAll(async () => {
  [master, host] = await Promise.all([
    Bed.boot({ hostname: 'master', packages: ['openssh-client'], systemd: false }),
    Bed.boot({ hostname: 'target', packages: ['openssh-server', 'sudo'] }),
  ]);
  await linkBeds(master, host);
  await master.write('/etc/salt/roster', ROSTER);
  await master.write('/srv/salt/top.sls', "base: {'*': [motd]}\n");
  await master.write('/srv/salt/motd.sls', '/etc/motd: {file.managed: [source: salt://motd.j2, template: jinja]}\n');
  await master.write('/srv/salt/motd.j2', '{{ grains.role }} {{ grains.os }} {{ pillar.word }}\n');
  await master.write('/srv/pillar/top.sls', 'base: {plain: [one], bysudo: [two]}\n');
  await master.write('/srv/pillar/one.sls', 'word: first\n');
  await master.write('/srv/pillar/two.sls', 'other: second\n');
  await host.write(
    '/root/.ssh/authorized_keys',
    await master.sh('ssh-keygen -qt ed25519 -N "" -f /root/.ssh/id_ed25519; cat /root/.ssh/id_ed25519.pub'),
  );
  await host.write('/root/password', "ops:it's $ecret\n");
  await host.sh(`useradd -m -G sudo ops; chpasswd </root/password; echo 'echo chatter' >>/root/.bashrc; systemctl start ssh
    umount /usr/local/bin/node; rm -f /usr/local/bin/node; mkdir /root/python; mv /usr/bin/python3* /root/python`);
});

afterAll(() => Promise.all([master.stop(), host.stop()]));

const runtimeFiles = () => host.sh('stat -c "%i %n" /var/tmp/.salt-ts-0/runtime/*/*');

test('an unknown host key is refused until -i accepts it', async () => {
  expect(await saltSsh('plain test.ping')).toEqual({
    code: 255,
    plain: expect.stringContaining('Host key verification failed'),
  });
  expect(await saltSsh('bysudo test.ping')).toMatchObject({
    bysudo: expect.stringContaining('Host key verification failed'),
  });
  expect(await saltSsh("-i -r plain 'hostname; exit 3'")).toMatchObject({
    code: 3,
    plain: { retcode: 3, stdout: expect.stringContaining('target\n') },
  });
});

test('a changed host key is refused, and nothing runs', async () => {
  await master.sh(`cd /root/.ssh; mv known_hosts known; echo "target $(cat id_ed25519.pub)" >known_hosts`);
  const refused = await saltSsh("-r plain 'touch /tmp/ran'");
  await master.sh('cd /root/.ssh; mv known known_hosts');
  expect(JSON.stringify(refused)).toContain('Host key verification failed');
  expect(await saltSsh("-r plain 'test ! -e /tmp/ran'")).toMatchObject({ code: 0 });
});

test('a highstate applies on a host with no Node or Python, and the runtime is reused', async () => {
  expect(Object.values((await saltSsh('-G role:web state.apply')).plain)).toMatchObject([
    { result: true, changes: { diff: expect.any(String) } },
  ]);
  expect(await host.read('/etc/motd')).toBe('web Debian first\n');
  const before = await runtimeFiles();
  expect(
    Object.values<{ changes: object }>((await saltSsh('plain state.apply')).plain).map(({ changes }) => changes),
  ).toEqual([{}]);
  expect(await runtimeFiles()).toBe(before);
});

test("each job brings the tree's modules, and Python's need a Python on the host", async () => {
  await master.write('/srv/salt/_modules/own.py', 'def word(): return __pillar__["word"] + " " + __grains__["rack"]\n');
  await master.write('/srv/salt/_grains/own.py', 'def rack(): return {"rack": "r1"}\n');
  expect(await saltSsh('plain saltutil.sync_modules')).toEqual({ code: 0, plain: ['modules.own'] });
  expect(await saltSsh('plain grains.get os')).toEqual({ code: 0, plain: 'Debian' });
  expect((await saltSsh('plain own.word')).plain).toMatch(
    /python3 is not installed[^]*_modules\/own\.py|_modules\/own\.py[^]*python3 is not installed/,
  );
  await host.sh('mv /root/python/* /usr/bin');
  expect(await saltSsh('plain own.word')).toEqual({ code: 0, plain: 'first r1' });
  await master.sh('rm -r /srv/salt/_modules /srv/salt/_grains');
  expect(await saltSsh('plain grains.get rack')).toMatchObject({ plain: '' });
});

test('modules that were synced from another environment stay until a plain sync', async () => {
  await master.write('/etc/salt/master.d/dev.conf', 'file_roots: {base: [/srv/salt], dev: [/srv/dev]}\n');
  await master.write('/srv/dev/_grains/stage.py', 'def stage(): return {"stage": "dev"}\n');
  await saltSsh('plain saltutil.sync_all saltenv=dev');
  const synced = await saltSsh('plain grains.get stage');
  await saltSsh('plain saltutil.sync_all');
  await master.sh('rm /etc/salt/master.d/dev.conf');
  await master.write('/srv/salt/_grains/stage.py', 'def stage(): return {"stage": "base"}\n');
  const automatic = await saltSsh('plain grains.get stage');
  await master.sh('rm -r /srv/salt/_grains');
  expect([synced.plain, automatic.plain]).toEqual(['dev', 'base']);
});

test('a job that needs no file runs while the file server fails', async () => {
  await master.write('/etc/salt/master.d/git.conf', 'fileserver_backend: [gitfs]\ngitfs_remotes: [file:///nowhere]\n');
  const [ping, listing] = [await saltSsh('plain test.ping'), await saltSsh('plain cp.list_master')];
  await master.sh('rm /etc/salt/master.d/git.conf');
  expect(ping).toEqual({ code: 0, plain: true });
  expect(listing.plain).toContain('file:///nowhere');
});

test('a password serves the login and sudo, and each id gets only its own pillar', async () => {
  expect(await saltSsh('bysudo cmd.run whoami')).toEqual({ code: 0, bysudo: 'root' });
  expect(await saltSsh('-L plain,bysudo pillar.items')).toEqual({
    code: 0,
    plain: { word: 'first' },
    bysudo: { other: 'second' },
  });
  expect(await saltSsh('wrong test.ping')).toEqual({ code: 255, wrong: expect.stringContaining('Permission denied') });
});

test('an altered runtime is sent again, and an open folder is refused', async () => {
  await host.sh('printf X | dd of="$(echo /var/tmp/.salt-ts-0/runtime/*/agent-start.cjs)" conv=notrunc status=none');
  expect(await saltSsh('plain test.ping')).toEqual({ code: 0, plain: true });
  await host.sh('chmod 777 /var/tmp/.salt-ts-0');
  expect((await saltSsh('plain test.ping')).plain).toContain('mode 0700');
  await host.sh('chmod 700 /var/tmp/.salt-ts-0');
});

test('a host that never answers delays no other', async () => {
  await host.start('silent', [
    'perl',
    '-MIO::Socket::INET',
    '-e',
    'my $s = IO::Socket::INET->new(LocalPort => 2222, Listen => 5); sleep',
  ]);
  const { stdout } = await master.run([
    `${BIN}/salt-ssh`,
    '-L',
    'silent,plain',
    '-r',
    'true',
    '--out=json',
    '--out-indent=-1',
  ]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => Object.keys(JSON.parse(line))[0]),
  ).toEqual(['plain', 'silent']);
});

test('a host of another kind gets a clear error, or a configured runtime', async () => {
  await host.write('/opt/other/uname', '#!/bin/sh\necho Linux riscv64\n');
  await host.sh('chmod +x /opt/other/uname');
  await master.write('/other/roster', 'other: {host: target, set_path: "/opt/other:$PATH"}\n');
  expect((await saltSsh('-c /other other test.ping')).other).toMatch(/linux-riscv64-glibc.*ssh_runtimes/);
  await master.write('/other/master', 'ssh_runtimes: {linux-riscv64-glibc: /usr/local/bin/node}\n');
  expect(await saltSsh('-c /other other test.ping')).toEqual({ code: 0, other: true });
});

test('--key-deploy makes the password needless', async () => {
  await master.write('/deploy/roster', 'ops: {host: target, user: ops}\n');
  await saltSsh(`-c /deploy --key-deploy --passwd "it's \\$ecret" -r ops true`);
  expect(await saltSsh('-c /deploy -r ops whoami')).toMatchObject({ code: 0, ops: { stdout: 'ops\n' } });
  // While it exists, that key is the default for every login, and root does not know it.
  await master.sh('rm /etc/salt/pki/master/ssh/salt-ssh.rsa*');
});

test.skipIf(!existsSync(`${BIN}/../binaries/salt-ssh`))(
  'the single executable sends itself, and -w removes it',
  async () => {
    expect(await saltSsh('-w plain grains.get role', `${BIN}/../binaries`)).toEqual({ code: 0, plain: 'web' });
    expect(await host.sh('ls -A /var/tmp | grep -c salt-ts || :')).toBe('0');
  },
);
