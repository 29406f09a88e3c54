import { once } from 'node:events';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { type Job, ScriptedSaltMinion } from './support/scripted-salt-minion.js';
import { eventually } from './support/sandbox.js';

const PKI = 'master/etc/salt/pki/master';
let fleet: Fleet;

beforeAll(async () => {
  fleet = await Fleet.start({
    files: { 'salt/note': 'a note', 'out/secret': 'not served' },
    master: { salt_protocol: true, transport: 'tcp', minion_event_rate: 0.2 },
    minions: { native: { transport: 'tcp' } },
  });
});
afterAll(() => fleet?.stop());

async function signedIn(id: string) {
  const minion = await ScriptedSaltMinion.create(id, fleet.ports);
  expect(await minion.signIn()).toBe('accepted');
  return minion;
}

async function connected(id: string, answer = (job: Job): unknown => job.get('arg')[0] ?? true) {
  const minion = await signedIn(id);
  const socket = await minion.subscribe((job) => (job.get('fun') === 'test.version' ? '3007.8' : answer(job)));
  await eventually(async () => expect((await fleet.tool('salt-run', 'manage.present')).stdout).toContain(id));
  return Object.assign(minion, { socket });
}

const keysOf = async (id: string) =>
  Object.keys(JSON.parse((await fleet.tool('salt-key', '-f', id, '--out=json')).stdout));

function installAgent(id: string, privatePem: string, home = id) {
  const settings = { id, transport: 'tcp', master_port: fleet.ports[1], acceptance_wait_time: 1 };
  fleet.configure('minion', home, settings);
  fleet.write(`${home}/etc/salt/pki/minion/minion.pem`, privatePem);
}

test("a request that is old in version, unencrypted, repeated, altered or in another's name changes nothing", async () => {
  const [a, b] = [await signedIn('a'), await signedIn('b')];
  const mine = (value: string) => ({ data: { note: value }, clear: false });
  const first = a.envelope('_mine', mine('first'));
  expect(await a.send(first)).not.toBe('bad load');
  expect(await a.ask('_mine', mine('second'))).toBe(true);

  const altered = a.envelope('_mine', mine('altered'));
  altered.load[20]! ^= 1;
  for (const envelope of [
    first,
    altered,
    { ...a.envelope('_mine', mine('old')), version: 2 },
    { ...a.envelope('_mine', { ...mine('posing'), id: 'b' }), id: 'b' },
    a.envelope('_mine', { ...mine('posing'), id: 'b' }),
    { ...a.envelope('_mine'), load: a.fleetCipher.seal({ cmd: '_mine', id: 'a', ...mine('shared key') }) },
    a.envelope('_syndic_return'),
    ...['_mine', 'publish', 'runner', 'wheel', '_prep_auth_info'].map((cmd) => ({
      enc: 'clear',
      version: 3,
      load: { cmd, id: 'a', ...mine('clear') },
    })),
    ['not', 'a', 'dict'],
  ])
    expect(await a.send(envelope)).toBe('bad load');
  expect([await a.signIn(2), await a.signIn(3, '../a')]).toEqual(['bad load', 'bad load']);
  expect(await b.ask('_mine_get', { tgt: '*', fun: 'note' })).toEqual(new Map([['a', 'second']]));
});

test('no path leads out of the file roots', async () => {
  const minion = await signedIn('reader');
  const read = async (path: string) => (await minion.ask('_serve_file', { path, loc: 0, saltenv: 'base' })).get('data');
  for (const path of ['../out/secret', fleet.path('out/secret'), 'note?saltenv=../out', 'a/../../out/secret', 'note\0'])
    expect(await read(path)).toBe('');
  expect(await read('note')).toBe('a note');
});

test("a job goes down no connection but its targets', and one for native minions down none of Salt's", async () => {
  const [one, other, listener] = [await connected('one'), await connected('other'), await signedIn('listener')];
  await listener.subscribe();
  expect(await fleet.salt('native', 'test.echo', 'for ours')).toEqual({ native: 'for ours' });
  expect(await fleet.salt('-L', 'native,one', 'test.echo', 'both')).toEqual({ native: 'both', one: 'both' });
  expect(await fleet.salt('-L', 'one,other', 'test.echo', 'last')).toEqual({ one: 'last', other: 'last' });
  const echoes = (minion: ScriptedSaltMinion) =>
    minion.publications.map((one) => minion.read(one)).flatMap((job) => job.get('arg'));
  expect([one, other, listener].map(echoes)).toEqual([['both', 'last'], ['last'], []]);
  expect((await fleet.tool('salt-run', 'jobs.list_jobs')).stdout).not.toMatch(/test\.version|pillar\.ls/);
});

test("a job aimed by data goes down a connection of Salt's only once its minion says that it fits", async () => {
  const fitting = await connected('q-fitting', () => true);
  const [other, ruledOut] = [await connected('q-other', () => false), await connected('ruled-out', () => true)];
  const returns = await fleet.salt('-C', 'G@id:* and ( native or q-* )', 'test.echo', 'secret');
  expect(returns).toEqual({ native: 'secret', 'q-fitting': true });
  const calls = (minion: ScriptedSaltMinion) =>
    minion.publications.map((one) => minion.read(one).get('fun')).filter((fun) => /^match|echo/.test(fun));
  expect([fitting, other, ruledOut].map(calls)).toEqual([['match.compound', 'test.echo'], ['match.compound'], []]);
});

test("a deleted key loses its connection and its session, and the fleet's key changes", async () => {
  const [gone, stays] = [await connected('gone'), await signedIn('stays')];
  await Promise.all([once(gone.socket, 'close'), fleet.tool('salt-key', '-y', '-d', 'gone')]);
  expect(await gone.ask('_file_envs')).toBe('bad load');
  await stays.signIn();
  expect(stays.fleetCipher.key).not.toBe(gone.fleetCipher.key);
});

test('a job that outlasts the timeout is waited for while the minion lists it', async () => {
  let jid: string | undefined;
  const slow = await connected('slow', (job) => {
    if (job.get('fun') === 'test.sleep') return void (jid = job.get('jid'));
    return job.get('fun') === 'saltutil.running' ? [{ jid }] : true;
  });
  const returned = fleet.salt('slow', 'test.sleep', '1');
  const looks = () => slow.publications.filter((one) => slow.read(one).get('fun') === 'saltutil.running').length;
  await eventually(() => expect(looks()).toBeGreaterThan(1));
  expect((await fleet.tool('salt-run', 'jobs.status', jid!)).stdout).toContain('running');
  await slow.ask('_return', { jid, fun: 'test.sleep', return: 'done', retcode: 0, success: true });
  expect(await returned).toEqual({ slow: 'done' });
});

test('start events count against minion_event_rate', async () => {
  const minion = await connected('restless');
  const warning = /restless sends more .*minion_event_rate/;
  await eventually(async () => {
    for (let sent = 0; sent < 20; sent++) await minion.ask('_minion_event', { tag: 'salt/minion/restless/start' });
    expect(fleet.logOf('master')).toMatch(warning);
  });
});

test('our agent takes over an id with its RSA key, and Salt comes back only when an operator allows it', async () => {
  const old = await connected('moved', () => undefined);
  const saltsFile = fleet.read(`${PKI}/minions/moved`);

  const stranger = await ScriptedSaltMinion.create('moved', fleet.ports);
  installAgent('moved', stranger.pems.privatePem, 'stranger');
  expect((await fleet.saltCall('stranger', 'test.ping')).code).not.toBe(0);
  await fleet.tool('salt-key', '-A', '-y');
  expect(await old.ask('_file_envs')).toEqual(['base']);
  expect(await keysOf('moved')).toEqual(['minions', 'minions_denied']);

  // As the job that swaps the agents would be, this one is sent to Salt's minion and never returned.
  await fleet.tool('salt', '--async', '-t', '120', 'moved', 'cmd.run', `touch ${fleet.path('out/again')}`);
  installAgent('moved', old.pems.privatePem);
  fleet.launch('moved');
  await once(old.socket, 'close');
  await fleet.waitFor('moved');
  expect(await fleet.salt('moved', 'file.file_exists', fleet.path('out/again'))).toEqual({ moved: false });
  expect(await keysOf('moved')).not.toContain('minions_pre');
  expect(fleet.read(`${PKI}/minions/moved`)).toBe(saltsFile);

  // The RSA key is spent: it neither signs in nor vouches for another key.
  installAgent('moved', old.pems.privatePem, 'copy');
  expect((await fleet.saltCall('copy', 'test.ping')).code).not.toBe(0);
  await fleet.end('moved');
  expect([await old.ask('_file_envs'), await stranger.signIn(), await old.signIn()]).toEqual(['bad load', false, true]);
  await fleet.tool('salt-key', '-A', '-y');
  expect(await old.signIn()).toBe(true);

  await fleet.tool('salt-key', '-y', '--include-denied', '-a', 'moved');
  expect(await old.signIn()).toBe('accepted');
  expect(await old.ask('_file_envs')).toEqual(['base']);
});
