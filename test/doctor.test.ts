import { generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import net from 'node:net';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { freePorts, run, type Sandbox, sandbox } from './support/sandbox.js';

const rsa = generateKeyPairSync('rsa', {
  modulusLength: 2048,
  privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  publicKeyEncoding: { type: 'spki', format: 'pem' },
});

/** The exit code, and each verdict on the machine as `status kind name: message`. */
async function checkHost(box: Sandbox, home: string, env = {}) {
  const args = ['doctor', '-c', box.path(`${home}/etc`), '--only=host', '--format=json', '--timeout=20'];
  const { code, stdout } = await run('salt-ts', args, env);
  const found = JSON.parse(stdout).findings.map(
    (one: Record<string, string>) => `${one.status} ${one.kind} ${one.name}: ${one.message}`,
  );
  return { code, text: found.join('\n') };
}

async function listening(port: number, onSocket: (socket: net.Socket) => void) {
  const server = net.createServer((socket) => onSocket(socket.on('error', () => {})));
  await new Promise<void>((done) => server.listen(port, '127.0.0.1', done));
  onTestFinished(() => void server.close());
}

test('exits with 0 when ready, 1 when not, and 2 when misused', async () => {
  const box = sandbox({ 'salt/a.sls': 'a:\n  zfs.filesystem_present: []\n' });
  box.configure('master', 'master', { log_granular_levels: { salt: 'debug' } });
  const doctor = (...args: string[]) => run('salt-ts', ['doctor', ...args]);
  const [ready, strict, notReady, onlyTree, noConfig, badPart] = await Promise.all([
    doctor(box.path('master/etc'), '--only', 'config'),
    doctor(box.path('master/etc'), '--only', 'config', '--strict'),
    doctor('-c', box.path('master/etc'), '--only', 'config,trees'),
    doctor('--file-root', box.path('salt')),
    doctor(box.path('out')),
    doctor(box.path('master/etc'), '--only', 'all'),
  ]);
  expect([ready, strict, notReady, onlyTree, noConfig, badPart].map(({ code }) => code)).toEqual([0, 1, 1, 1, 2, 2]);
  expect(ready.stdout).toMatch(/Differs from Salt \(1\)\n {2}setting log_granular_levels[^]*\nReady for salt-ts\.\n$/);
  expect(notReady.stdout).toContain(`${box.path('salt/a.sls')}:2\n`);
  expect(noConfig.stderr).toContain('holds no config of a master or minion');
});

test("checks a stopped master's ports, and the keys that Salt left", async () => {
  const pki = 'master/etc/salt/pki/master';
  const box = sandbox({ [`${pki}/master.pem`]: rsa.privateKey, [`${pki}/minions/web1`]: rsa.publicKey });
  const [publish_port, ret_port = 0] = await freePorts(2);
  box.configure('master', 'master', { publish_port, ret_port });
  fs.chmodSync(box.path(`${pki}/master.pem`), 0o644);
  fs.chmodSync(box.path(`${pki}/minions`), 0o777);
  await listening(ret_port, (socket) => socket.end());
  const before = await checkHost(box, 'master');
  expect(before.code).toBe(1);
  expect(before.text).toContain(`works port publish_port: 127.0.0.1:${publish_port} is free`);
  expect(before.text).toContain(`broken port ret_port: 127.0.0.1:${ret_port} is taken`);
  expect(before.text).toContain('broken permission private-key: its mode, 644, lets other users read it');
  expect(before.text).toContain('broken permission keys: other users can change it: its mode is 777');
  expect(before.text).toContain('broken key accepted: minions that still run Salt could not connect: web1');

  fs.chmodSync(box.path(`${pki}/master.pem`), 0o400);
  for (const folder of [pki, `${pki}/minions`]) fs.chmodSync(box.path(folder), 0o700);
  box.configure('master', 'master', { publish_port, ret_port: (await freePorts(1))[0], salt_protocol: true });
  expect(await checkHost(box, 'master')).toEqual({ code: 0, text: expect.stringContaining('0 of salt-ts, 1 of Salt') });
});

test("tells a master that is down from one that is not salt-ts's", async () => {
  const box = sandbox();
  const [down, other = 0] = await freePorts(2);
  await listening(other, (socket) => socket.on('data', () => socket.destroy()));
  const settings = { transport: 'tcp', master: [`127.0.0.1:${down}`, `127.0.0.1:${other}`] };
  box.configure('minion', 'web1', settings);
  box.configure('minion', 'web2', { ...settings, salt_protocol: true });
  const [without, withSalt] = await Promise.all([checkHost(box, 'web1'), checkHost(box, 'web2')]);
  expect(without.text).toContain(`broken master 127.0.0.1:${down}: it cannot be reached: nothing listens there`);
  expect(without.text).toContain(`broken master 127.0.0.1:${other}: it does not speak salt-ts's protocol`);
  expect(withSalt.text).toContain(`works master 127.0.0.1:${other}`);
});

describe.each(['zeromq', 'tcp'])('a running fleet on %s', (transport) => {
  let fleet: Fleet;
  beforeAll(async () => void (fleet = await Fleet.start({ master: { transport }, minions: { web1: { transport } } })));
  afterAll(() => fleet.stop());
  const newMinion = (id: string, settings = {}) =>
    fleet.configure('minion', id, { id, transport, master_port: fleet.ports[1], ...settings });

  test('is sound', async () => {
    const [master, minion] = await Promise.all([checkHost(fleet, 'master'), checkHost(fleet, 'web1')]);
    expect(master.text).toContain(`answers, and salt-master runs as process ${fleet.daemons.get('master')?.child.pid}`);
    expect(minion.text).toContain('it runs salt-ts, and this minion would trust its key');
    expect(minion.text).toContain("it agrees with the master's");
    expect([master.code, minion.code]).toEqual([0, 0]);
  });

  test('gets no key from a check, and gives none', async () => {
    newMinion('fresh');
    expect((await checkHost(fleet, 'fresh')).code).toBe(0);
    expect(fs.readdirSync(fleet.path('fresh/etc'))).toEqual(['minion']);
    const keys = JSON.parse((await fleet.tool('salt-key', '-L', '--out=json')).stdout);
    expect(Object.values(keys).flat()).toEqual(['web1']);
  });

  test('shows up a wrong fingerprint, a wrong transport and a wrong clock', async () => {
    newMinion('finger', { master_finger: 'aa:bb' });
    newMinion('carrier', { transport: 'tcp' });
    fleet.write('late.cjs', 'const { now } = Date; Date.now = () => now() - 3_600_000;');
    const [finger, carrier, late] = await Promise.all([
      checkHost(fleet, 'finger'),
      checkHost(fleet, 'carrier'),
      checkHost(fleet, 'web1', { NODE_OPTIONS: `--require ${fleet.path('late.cjs')}` }),
    ]);
    expect(finger.text).toMatch(/^broken master .* which is not master_finger/m);
    expect(carrier.code).toBe(transport === 'tcp' ? 0 : 1);
    expect(late.text).toMatch(/^warning clock .* is 3[56]\d\d s behind the master/m);
    expect(late.text).toContain('warning clock keys: this key was written in the future');
  });
});
