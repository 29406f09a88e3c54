import fs from 'node:fs';
import { errorCode } from '@salt-ts/core/internal';
import { REQUESTS, type Session } from '@salt-ts/transport/internal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import type { Caller } from '../src/gate/callers.js';
import { GATE } from '../src/gate/gate.js';
import { testMaster } from './support.js';

const namesBut = (role?: Caller['role']) =>
  [...GATE.values()]
    .flatMap((entries) => [...entries.keys()])
    .filter((name) => !role || !GATE.get(role)?.has(name))
    .concat('constructor', '_prep_auth_info');

async function expectRefused(session: Session, names: string[]) {
  for (const name of names) await expect(session.request(name)).rejects.toMatchObject({ code: 'refused' });
}

describe.each(['tcp', 'zeromq'])('%s', (transport) => {
  test('a minion gets no request of an operator, and a job session none at all', async () => {
    const master = await testMaster({ transport });
    const requests = await master.connect('web1');
    await expectRefused(requests, [...namesBut('minion'), 'hello']);
    await expectRefused(await master.connect('web1', { port: requests.publishPort }), namesBut());
    expect(await requests.ask('files.environments')).toEqual(['base']);
  });

  test('a minion cannot speak for another', async () => {
    const master = await testMaster({ transport });
    const [honest, liar] = [await master.minion('db1', { role: 'db' }), await master.minion('web1')];
    const job = await master.publish('db1');
    const forged = { id: 'db1', jid: job.jid, return: 'forged', retcode: 0, success: true };
    await expect(liar.ask('job.return', forged)).rejects.toMatchObject({ code: 'unknown-job' });
    await liar.ask('job.return', { ...forged, own: { fun: 'test.ping', arg: [], user: 'root' } });
    await liar.ask('job.ack', { id: 'db1', jid: job.jid, matched: false });
    await liar.ask('grains.push', { id: 'db1', grains: { id: 'db1' } });
    await liar.ask('mine.set', { id: 'db1', entries: [{ name: 'addr', value: 'forged' }] });
    await honest.answer(job.jid, 'real');

    expect(await job.outcomes()).toEqual({ db1: 'returned' });
    expect(await master.runner('jobs.lookup_jid', job.jid ?? '')).toEqual({ db1: 'real' });
    expect(await master.runner('cache.grains', '*')).toEqual({ db1: { role: 'db', id: 'db1' }, web1: { id: 'web1' } });
    expect(await master.runner('mine.get', '*', 'addr')).toEqual({ web1: 'forged' });
    expect(liar.jobs).toEqual([]);
  });
});

test('the local socket serves nothing before hello, and then no request of a minion', async () => {
  const { session } = await (await testMaster()).bareSession();
  await expectRefused(session, namesBut());
  await expect(session.request('hello', { version: 99, user: 'x' })).rejects.toMatchObject({
    code: 'protocol-mismatch',
  });
  await session.request('hello', { version: 1, user: 'x' });
  await expectRefused(session, namesBut('operator'));
});

test('every request checks its body', async () => {
  const session = await (await testMaster()).connect('web1');
  for (const name of Object.keys(REQUESTS)) {
    await expect(session.request(name, 7)).rejects.toMatchObject({ code: 'bad-message' });
  }
});

test("a minion's events carry its own id, and cannot use the master's tags", async () => {
  const master = await testMaster();
  const web1 = await master.connect('web1');
  const lines: string[] = [];
  const listening = (await master.operator()).callRunner({ fun: 'state.event', arg: ['shop/*', 1] }, (line) =>
    lines.push(line),
  );
  for (const tag of [
    'salt/auth',
    'salt/key',
    'salt/job/20250101000000000000/ret/db1',
    'salt/beacon/db1/load',
    'salt/minion/db1/start',
    'salt/netapi/hook/deploy',
    'salt/reactor/error',
    'salt/schedule/error',
    'salt/presence/change',
    'salt/wheel/1/ret',
    '__schedule_return',
    'salt/job/20250101000000000000/prog/db1/0',
    'salt/job/20250101000000000000/prog/web1/ret/db1',
  ]) {
    expect([tag, await web1.ask('event', { tag }).catch(errorCode)]).toEqual([tag, 'refused']);
  }
  await web1.ask('event', { tag: 'salt/job/20250101000000000000/prog/web1/0' });
  await soon(async () => {
    await web1.ask('event', { tag: 'shop/open', data: { id: 'db1' } });
    expect(lines).toHaveLength(1);
  });
  await listening;
  expect(JSON.parse(lines[0]?.split('\t')[1] ?? '')).toMatchObject({ id: 'web1', data: { id: 'db1' } });
});

test('allow_tgt limits who reads a mine entry', async () => {
  const master = await testMaster();
  const [web1, lb] = [await master.minion('web1', {}), await master.minion('lb', { role: 'lb' })];
  await web1.ask('mine.set', { entries: [{ name: 'key', value: 1, allow_tgt: 'role:lb', allow_tgt_type: 'grain' }] });
  const query = { tgt: '*', tgt_type: 'glob', names: ['key'] };
  expect([await lb.ask('mine.get', query), await web1.ask('mine.get', query)]).toEqual([{ key: { web1: 1 } }, {}]);
});

test('nothing of the master is open to others, even under umask 0', async () => {
  const umask = process.umask(0);
  onTestFinished(() => void process.umask(umask));
  const master = await testMaster({ file_recv: true });
  await (
    await master.connect('web1')
  ).ask('files.upload', { path: 'a/b', offset: 0, data: Uint8Array.of(1), last: true });
  const loose = ['etc/salt/pki/master', 'var/cache/salt/master', 'var/run/salt/master']
    .flatMap((top) => [
      top,
      ...fs.readdirSync(master.box.path(`master/${top}`), { recursive: true }).map((name) => `${top}/${String(name)}`),
    ])
    .filter((path) => !master.modeOf(path).endsWith('00'));
  expect(loose.map((path) => [path, master.modeOf(path)])).toEqual([
    ['etc/salt/pki/master/master.pub', '644'],
    ['etc/salt/pki/master/minions/web1', '644'],
  ]);
});

test('the local socket works in a folder whose path is too long for one', async () => {
  const master = await testMaster({ sock_dir: `/${'long/'.repeat(30)}` });
  await master.restart();
  expect(await master.runner('fileserver.envs')).toEqual(['base']);
});
