import fs from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { eventually, masterless } from './support/sandbox.js';

let fleet: Fleet;

const lines = (name: string) =>
  fleet
    .read(`out/${name}`)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

beforeAll(async () => {
  fleet = await Fleet.start({
    files: {
      'pillar/top.sls': 'base: {"*": [returners]}',
      'pillar/returners.sls': 'other.rawfile_json.filename: @ROOT@/out/other',
      'salt/orch.sls': `ping: {salt.function: [{name: test.true}, {tgt: web1}, {ret: rawfile_json}, {ret_kwargs: {filename: @ROOT@/out/orch}}]}`,
      'web1/etc/minion.d/returners.conf': `
rawfile_json.filename: @ROOT@/out/web1
schedule:
  tick: {function: test.ping, hours: 1, run_on_start: true, return_job: false, returner: rawfile_json, return_kwargs: {filename: @ROOT@/out/tick}}`,
      'web2/etc/minion.d/returners.conf': 'rawfile_json: {filename: @ROOT@/out/web2}',
      'master/etc/master.d/returners.conf': `
rawfile_json.filename: @ROOT@/out/events
timed.rawfile_json.filename: @ROOT@/out/timed
schedule:
  tock: {function: test.arg, hours: 1, run_on_start: true, returner: rawfile_json, return_config: timed}`,
    },
    master: {
      event_return: ['rawfile_json', 'mysqll'],
      event_return_whitelist: ['shop/*', 'salt/returner/*'],
      event_return_blacklist: ['shop/quiet'],
      event_return_queue: 50,
      event_return_queue_max_seconds: 0.2,
    },
    minions: { web1: { loop_interval: 0.2 }, web2: { return: ['rawfile_json'] } },
  });
});

afterAll(() => fleet.stop());

test('schedule entries return on the minion and on the master', () =>
  eventually(() => {
    expect(lines('tick')).toMatchObject([{ id: 'web1', schedule: 'tick', return: true }]);
    expect(lines('timed')).toMatchObject([{ fun: 'test.arg', schedule: 'tock', success: true }]);
  }));

test('the return setting, settings from pillar, and an orchestration', async () => {
  await fleet.salt('*', 'cmd.run', 'echo 1');
  await fleet.salt('web1', 'test.echo', 'two', '--return', 'rawfile_json', '--return_config', 'other');
  await fleet.tool('salt-run', 'state.orchestrate', 'orch');
  await eventually(() => {
    expect(lines('web2').at(-1)).toMatchObject({ id: 'web2', fun: 'cmd.run', fun_args: ['echo 1'], return: '1' });
    expect(lines('other')).toMatchObject([{ return: 'two' }]);
    expect(lines('orch')).toMatchObject([{ fun: 'test.true' }]);
  });
  expect(fs.existsSync(fleet.path('out/web1'))).toBe(false);
  expect(fs.statSync(fleet.path('out/other')).mode & 0o777).toBe(0o600);
});

test('an unknown returner is reported and the job runs; events pass the lists', async () => {
  expect(fleet.logOf('master')).toContain('there is no returner "mysqll"');
  await fleet.salt('web1', 'event.send', 'shop/quiet');
  await fleet.salt('web1', 'event.send', 'salt/returner/web2/down');
  expect(await fleet.salt('web1', 'event.send', 'shop/open', '--return', 'nowhere')).toEqual({ web1: true });
  await eventually(() =>
    expect(lines('events').map(({ tag }) => tag)).toEqual(['shop/open', 'salt/returner/web1/lost']),
  );
});

test('a decrypted value is masked for returners on both sides', async () => {
  const { pk, sk } = await fleet.runner('nacl.keygen');
  const sealed = (await fleet.tool('salt-run', 'nacl.enc', 'open sesame', `pk=${pk}`)).stdout.trim();
  const box = await Fleet.start({
    files: {
      'pillar/top.sls': 'base: {"*": [secret]}',
      'pillar/secret.sls': `#!yaml|nacl\nword: NACL[${sealed}]`,
      'master/etc/master.d/returners.conf': 'rawfile_json.filename: @ROOT@/out/all',
      'db/etc/minion.d/returners.conf': 'rawfile_json.filename: @ROOT@/out/all',
    },
    master: { 'nacl.config': { pk, sk }, master_job_cache: 'rawfile_json', event_return: 'rawfile_json' },
    minions: { db: { return: 'rawfile_json' } },
  });
  onTestFinished(() => box.stop());
  expect(await box.salt('db', 'pillar.get', 'word')).toEqual({ db: 'open sesame' });
  await box.salt('db', 'cmd.run', 'echo open sesame');
  await box.saltCall('db', 'pillar.get', 'word');
  // Three jobs, each from the minion, as a result from the master, and as an event.
  await eventually(() => expect(box.read('out/all').match(/"return": "\*{10}"/g)).toHaveLength(9));
  expect(box.read('out/all')).not.toContain('sesame');
});

test('--return_kwargs must be a mapping', async () => {
  const { code, stderr } = await fleet.tool('salt', 'web1', 'test.ping', '--return_kwargs', 'db');
  expect([code, stderr]).toEqual([2, expect.stringContaining('needs a mapping')]);
});

test('salt-call returns to a plug-in, with its settings', async () => {
  const plugin = `import { writeFileSync } from 'node:fs';
    export default { returners: { mine: { result: (result, { to }) => writeFileSync(to, result.return) } } };`;
  const box = masterless(
    { 'minion1/etc/mine.js': plugin, 'minion1/etc/minion.d/mine.conf': 'mine.to: @ROOT@/out/mine' },
    { plugins: ['mine.js'] },
  );
  expect(await box.call('test.echo', 'hello', '--return', 'mine')).toBe('hello');
  expect(box.read('out/mine')).toBe('hello');
});
