// Functions and states whose work takes both a minion and its master.
import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually } from './support/sandbox.js';

let fleet: Fleet;
beforeAll(async () => void (fleet = await Fleet.start({ minions: { web1: {} } })));
afterAll(() => fleet.stop());

test('manage.present shows addresses', async () => {
  expect(await fleet.runner('manage.present', 'show_ip=True')).toEqual({ web1: '127.0.0.1' });
  expect(await fleet.runner('manage.not_present', 'show_ip=True')).toEqual([]);
});

test('salt-call keeps its metadata with the job', async () => {
  await fleet.saltCall('web1', '--set-metadata', '{ticket: 7}', 'test.echo', 'marked');
  const jobs = Object.values(await fleet.runner('jobs.list_jobs', 'search_metadata={ticket: 7}'));
  expect(jobs).toMatchObject([{ Function: 'test.echo', Metadata: { ticket: 7 } }]);
});

test('saltutil.cmd runs a job from a minion beside the master', async () => {
  fleet.write('web1/etc/master', fleet.read('master/etc/master'));
  const { stdout } = await fleet.saltCall('web1', '--out=json', 'saltutil.cmd', 'web*', 'test.echo', 'arg=[hi]');
  expect(JSON.parse(stdout).local).toEqual({ web1: { ret: 'hi', retcode: 0, jid: expect.stringMatching(/^\d{20}$/) } });
});

test('the event states reach the bus', async () => {
  fleet.write(
    'salt/tell.sls',
    `
idle: {event.wait: []}
first: {event.send: [data: {a: 1}]}
shop/second: {event.wait: [data: {b: 2}, show_changed: false, watch: [event: first]]}
`,
  );
  const heard = fleet.tool('salt-run', 'state.event', 'shop/*', 'count=1');
  let isHeard = false;
  void heard.then(() => (isHeard = true));
  await eventually(async () => {
    const states = Object.values<{ __run_num__: number; changes: unknown }>(
      (await fleet.salt('web1', 'state.apply', 'tell')).web1,
    );
    const changes = states.sort((a, b) => a.__run_num__ - b.__run_num__).map((one) => one.changes);
    expect(changes).toEqual([{}, { tag: 'first', data: { a: 1 } }, {}]);
    expect(isHeard).toBe(true);
  });
  expect((await heard).stdout).toMatch(/^shop\/second.*"b": 2/);
});

test('saltutil.regen_keys has a minion apply with a new key', async () => {
  const accepted = () => fleet.read('master/etc/salt/pki/master/minions/web1');
  const before = accepted();
  fleet.write('web1/etc/salt/pki/minion/notes', '');
  expect(await fleet.salt('web1', 'saltutil.regen_keys')).toEqual({ web1: null });
  expect(fs.readdirSync(fleet.path('web1/etc/salt/pki/minion')).sort()).toEqual(['minion.pem', 'minion.pub', 'notes']);
  await fleet.tool('salt-key', '-y', '-d', 'web1');
  await fleet.waitFor('web1');
  expect(accepted()).not.toBe(before);
  expect(accepted()).toBe(fleet.read('web1/etc/salt/pki/minion/minion.pub'));
});
