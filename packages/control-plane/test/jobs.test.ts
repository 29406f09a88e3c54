import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { soon } from '../../../test/support/soon.js';
import { testMaster } from './support.js';

const PATIENT = { timeout: 3600 };

test('a job goes to the matches and to those with no data; an offline one is not waited for', async () => {
  const master = await testMaster();
  const [web, db, unknown] = [
    await master.minion('web', { role: 'web' }),
    await master.minion('db', { role: 'db' }),
    await master.minion('new'),
  ];
  await (await master.connect('off')).ask('grains.push', { grains: { role: 'web' } });
  const job = await master.publish('G@role:web', PATIENT);
  await web.answer(job.jid, true);
  await unknown.ask('job.ack', { jid: job.jid, matched: false });
  expect(await job.outcomes()).toEqual({ web: 'returned', new: 'unmatched', off: 'offline' });
  await soon(() => expect(unknown.jobs[0]?.match).toMatchObject({ expression: 'G@role:web' }));
  expect(db.jobs).toEqual([]);
});

test('a daemon that is between its two sessions still gets the job', async () => {
  const master = await testMaster();
  await master.connect('web1', { onPending() {} });
  const job = await master.publish('web1', PATIENT);
  const web1 = await master.minion('web1');
  await web1.ask('minion.ready', { jobs: [] });
  await soon(() => expect(web1.jobs.map(({ jid }) => jid)).toEqual([job.jid]));
  await web1.answer(job.jid, true);
  expect(await job.outcomes()).toEqual({ web1: 'returned' });
});

test('a minion that never acknowledges is silent', async () => {
  const master = await testMaster({ gather_job_timeout: 0 });
  await master.minion('web1');
  expect(await (await master.publish('web1', { timeout: 0.05 })).outcomes()).toEqual({ web1: 'silent' });
});

test.each([
  ['stays away', 0.05, [], 'lost'],
  ['comes back without it', 3600, [false], 'died'],
  ['comes back with it, and then loses it', 3600, [true, false], 'died'],
  ['comes back with it', 3600, [true], 'returned'],
])('a minion is cut off during a job and %s', async (_what, timeout, reports, status) => {
  const master = await testMaster();
  const before = await master.minion('web1');
  const { jid = '', outcomes } = await master.publish('web1', { timeout });
  await before.ask('job.ack', { jid, matched: true });
  before.leave();
  const after = reports.length > 0 ? await master.minion('web1') : undefined;
  for (const holds of reports) await after?.ask('minion.ready', { jobs: holds ? [jid] : [] });
  if (status === 'returned') await after?.answer(jid, true);
  expect(await outcomes()).toEqual({ web1: status });
  expect(after?.jobs ?? []).toEqual([]);
});

test('an acknowledgement is answered with whether the job may run', async () => {
  const master = await testMaster({ gather_job_timeout: 0 });
  const before = await master.minion('web1');
  const { jid } = await master.publish('web1', PATIENT);
  const late = await master.publish('web1', { timeout: 0.05 });
  expect(await before.ask('job.ack', { jid, matched: true })).toBe(true);
  expect(await late.outcomes()).toEqual({ web1: 'silent' });
  await master.restart();
  const after = await master.minion('web1');
  await after.ask('minion.ready', { jobs: [], unstarted: [jid, late.jid] });
  expect(await after.ask('job.ack', { jid, matched: true })).toBe(true);
  expect(await after.ask('job.ack', { jid: late.jid, matched: true })).toBe(false);
  await after.answer(jid, true);
  expect(await after.ask('job.ack', { jid, matched: true })).toBe(false);
  expect(await after.ask('job.ack', { jid: '1'.repeat(20), matched: true })).toBe(false);
  expect([after.jobs, await master.runner('jobs.status', late.jid)]).toEqual([[], { web1: 'offline' }]);
});

test('a return is stored once, also across a restart of the master', async () => {
  const master = await testMaster();
  await master.minion('web1');
  const { jid = '', outcomes } = await master.publish('web1', PATIENT);
  await master.restart();
  await expect(outcomes()).rejects.toMatchObject({ code: 'disconnected' });
  const web1 = await master.minion('web1');
  await Promise.all([web1.answer(jid, 'first'), web1.answer(jid, 'second')]);
  const own = { jid, return: 1, retcode: 0, success: true, own: { fun: 'own.call', arg: [], user: 'root' } };
  await Promise.all([web1.ask('job.return', own), web1.ask('job.return', own)]);
  expect(await master.runner('jobs.lookup_jid', jid)).toEqual({ web1: 'first' });
  const listed = await master.runner('jobs.list_jobs', {
    __kwarg__: true,
    search_function: 'own.*',
    start_time: '2020-01-01',
  });
  expect(Object.values(listed ?? {})).toMatchObject([{ Function: 'own.call', Target: 'web1' }]);
});

test.each(['with its data kept', 'while the master is stopped'])(
  'a key that is deleted %s calls off the jobs that wait for it',
  async (how) => {
    const master = await testMaster();
    await master.connect('web1');
    const { jid = '' } = await master.publish('web1', { wait_for_offline: 3600 });
    master.keys.delete('accepted', 'web1');
    if (how === 'while the master is stopped') await master.restart();
    else await (await master.operator()).ask('keys.changed', { ids: ['web1'], act: 'delete', keepData: true });
    expect(await master.runner('jobs.status', jid)).toEqual({ web1: 'offline' });
  },
);

test('a subset is drawn from the connected minions', async () => {
  const master = await testMaster();
  for (const id of ['a', 'b', 'c']) await master.minion(id);
  await master.connect('off');
  expect((await master.publish('*', { subset: 2 })).minions).toHaveLength(2);
  expect((await master.publish('*', { subset: 9 })).minions).toEqual(['a', 'b', 'c']);
});

test('a range is expanded by range_server', async () => {
  const server = createServer(({ url }, response) => {
    if (url === '/range/list?%25shop') response.end('web1\nweb3\n');
    else response.setHeader('RangeException', 'NOCLUSTER').end();
  });
  const master = await testMaster({ range_server: `127.0.0.1:${await serve(server)}` });
  for (const id of ['web1', 'web2']) await master.minion(id, {});
  expect((await master.publish('%shop', { tgt_type: 'range' })).minions).toEqual(['web1']);
  await expect(master.publish('R@%other')).rejects.toThrow('NOCLUSTER');
});
