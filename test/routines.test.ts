import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually } from './support/sandbox.js';

let fleet: Fleet;
let listener: ReturnType<Fleet['startTool']>;

function events(prefix: string) {
  const lines = listener.seen.stdout
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.startsWith(prefix));
  return lines.map((line) => JSON.parse(line.slice(line.indexOf('\t'))));
}

const addBeacon = async (name: string, settings: object[]) =>
  (await fleet.salt('web1', 'beacons.add', name, JSON.stringify(settings))).web1;

beforeAll(async () => {
  fleet = await Fleet.start({ files: { 'out/app.log': 'ERROR old\n' }, minions: { web1: { loop_interval: 0.2 } } });
  listener = fleet.startTool('salt-run', 'state.event');
  await eventually(async () => {
    await fleet.salt('web1', 'event.send', 'probe');
    if (events('probe').length === 0) throw new Error('the listener hears nothing yet');
  });
});

afterAll(async () => {
  listener.child.kill();
  await fleet.stop();
});

test('an entry saved by salt-call runs in the daemon, and its failure is in an event although return_job is off', async () => {
  await fleet.saltCall(
    'web1',
    '--local',
    'schedule.add',
    'doomed',
    'function=test.exception',
    'seconds=1',
    'return_job=False',
  );
  await eventually(() =>
    expect(events('salt/job/')).toContainEqual(expect.objectContaining({ schedule: 'doomed', success: false })),
  );
  expect((await fleet.salt('web1', 'schedule.delete', 'doomed')).web1.changes).toEqual({ doomed: 'removed' });
  expect(fleet.read('web1/etc/minion.d/_schedule.conf')).not.toContain('doomed');
});

test('schedule.present changes once, and reaches the daemon', async () => {
  const apply = async () =>
    Object.values(
      (await fleet.salt('web1', 'state.single', 'schedule.present', 'nightly', 'function=test.ping', 'cron=0 3 * * *'))
        .web1,
    );
  expect(await apply()).toMatchObject([{ changes: { nightly: 'added' } }]);
  expect((await apply()).map((state) => (state as { changes: object }).changes)).toEqual([{}]);
  expect((await fleet.salt('web1', 'schedule.show_next_fire_time', 'nightly')).web1.next_fire_time).toMatch(
    /T03:00:00$/,
  );
});

test('the inotify beacon sees a file change, also after it is replaced', async () => {
  const path = fleet.path('out/watched');
  fleet.write('out/watched', 'one');
  await addBeacon('inotify', [{ files: { [path]: { mask: ['modify'] } } }]);
  const changes = () => events(`salt/beacon/web1/inotify/${path}`);
  await eventually(() => {
    fleet.write('out/new', 'two');
    fs.renameSync(fleet.path('out/new'), path);
    expect(changes().length).toBeGreaterThan(1);
  });
  expect(changes()[0]).toMatchObject({ id: 'web1', path, change: 'IN_MODIFY' });
});

test('the log beacon reports only new lines that match', async () => {
  await addBeacon('log', [{ file: fleet.path('out/app.log') }, { tags: { bad: { regex: 'ERROR.*' } } }]);
  await eventually(() => {
    fs.appendFileSync(fleet.path('out/app.log'), 'fine\r\nERROR new\r\n');
    expect([...new Set(events('salt/beacon/web1/log/bad').map(({ raw }) => raw))]).toEqual(['ERROR new']);
  });
});

test.each([
  ['diskusage', { '/': '0%' }, { mount: '/', diskusage: expect.any(Number) }],
  ['memusage', { percent: '0%' }, { memusage: expect.any(Number) }],
  ['load', { averages: { '1m': [0, 9999] } }, { '15m': expect.any(Number) }],
])('the %s beacon fires', async (name, settings, data) => {
  await addBeacon(name, [settings, { run_once: true }]);
  await eventually(() => expect(events(`salt/beacon/web1/${name}/`)).toMatchObject([data]));
});

test('a misspelt beacon or setting is refused', async () => {
  expect(await addBeacon('memusge', [])).toMatchObject({
    result: false,
    comment: expect.stringContaining('"memusage"'),
  });
  expect(await addBeacon('service', [{ servces: {} }])).toMatchObject({
    result: false,
    comment: expect.stringContaining('"services"'),
  });
});
