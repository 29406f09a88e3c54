import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, masterless } from './support/sandbox.js';

type Returns = Record<string, { __id__: string; result: boolean | null; changes: object; comment: string }>;
const byId = (returns: Returns) => Object.fromEntries(Object.values(returns).map((entry) => [entry.__id__, entry]));

const TREE = {
  'salt/top.sls': "base: {'*': [good]}",
  'salt/good.sls': 'a: test.nop\nb:\n  test.nop: [{require: [a]}]\nc: test.nop',
  'salt/bad.sls': 'a: test.fail_without_changes',
  'salt/broken.sls': 'a: [',
  'salt/touch.sls': 'touch @ROOT@/out/touched: cmd.run',
  'salt/slow.sls': `
wait:
  cmd.run:
    - name: touch @ROOT@/out/started; while [ -e @ROOT@/out/started ]; do sleep 0.05; done
after: test.nop`,
};

test.each([
  [['state.apply'], 0, ['a', 'b', 'c']],
  [['state.sls_id', 'b', 'good'], 0, ['a', 'b']],
  [['state.apply', 'good', 'exclude=[{id: c}]'], 0, ['a', 'b']],
  [['state.single', 'test.nop', 'x'], 0, ['x']],
  [['state.high', '{x: {test: [nop]}}'], 0, ['x']],
  [['state.template_str', 'x: test.nop'], 0, ['x']],
  [['state.apply', 'bad'], 2, ['a']],
  [['state.apply', 'broken'], 1, [undefined]],
  [['state.single', 'test.nosuch', 'x'], 1, [undefined]],
])('%j exits with %i', async (args, code, ids) => {
  const ran = await masterless(TREE).saltCall('--retcode-passthrough', '--out=json', ...args);
  const entries = Object.values(JSON.parse(ran.stdout).local as Returns);
  expect([ran.code, entries.map((entry) => entry.__id__)]).toEqual([code, ids]);
});

test('a faulty pillar stops the run', async () => {
  const box = masterless({ ...TREE, 'pillar/top.sls': "base: {'*': [gone]}" });
  expect(await box.saltCall('--retcode-passthrough', 'state.apply', 'touch')).toMatchObject({ code: 5 });
  expect(fs.readdirSync(box.path('out'))).toEqual([]);
});

test.each([
  ['test=True', 'would be run'],
  ['Test=True', 'would be run'],
  ['tset=True', 'did you mean "test"'],
  ['mock=True', 'mocked'],
])('state.apply %s changes nothing', async (keyword, said) => {
  const box = masterless(TREE);
  const { stdout, stderr } = await box.saltCall('state.apply', 'touch', keyword);
  expect(stdout + stderr).toContain(said);
  expect(fs.readdirSync(box.path('out'))).toEqual([]);
});

test('a fault in one state names its line', async () => {
  const box = masterless({ 'salt/s.sls': 'nginx: test.nop\nx:\n  test.nop:\n    - require:\n      - test: ngnix\n' });
  expect(byId(await box.call('state.apply', 's'))['x']?.comment).toMatch(/s\.sls:5:.*did you mean "nginx"/s);
});

/** Starts a run that lasts until `out/started` is removed. */
async function slowRun(box: ReturnType<typeof masterless>) {
  const run = box.startCall('--out=json', 'state.apply', 'slow');
  const release = () => fs.rmSync(box.path('out/started'), { force: true });
  onTestFinished(release);
  await eventually(() => box.read('out/started'));
  return { ...run, release };
}

test('a second run is refused, unless it queues or is concurrent', async () => {
  const box = masterless(TREE);
  const first = await slowRun(box);
  const queued = box.saltCall('state.apply', 'touch', 'queue=True');
  expect(await box.saltCall('state.apply')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`PID ${first.child.pid}`),
  });
  expect(await box.saltCall('state.apply', 'concurrent=True')).toMatchObject({ code: 0 });
  expect(fs.existsSync(box.path('out/touched'))).toBe(false);
  first.release();
  expect(await Promise.all([first.ended, queued])).toMatchObject([{ code: 0 }, { code: 0 }]);
});

test('queued runs never overlap', async () => {
  const box = masterless({ 'salt/s.sls': 'mkdir @ROOT@/out/d && sleep 0.1 && rmdir @ROOT@/out/d: cmd.run' });
  const runs = await Promise.all([1, 2, 3, 4].map(() => box.saltCall('state.apply', 's', 'queue=True')));
  expect(runs.map((run) => run.code)).toEqual([0, 0, 0, 0]);
});

test('a killed run leaves no lock', async () => {
  const box = masterless(TREE);
  const first = await slowRun(box);
  process.kill(-first.child.pid!, 'SIGKILL');
  await first.ended;
  expect(await box.saltCall('state.apply')).toMatchObject({ code: 0 });
});

test('soft_kill ends a run between two states', async () => {
  const box = masterless(TREE);
  const first = await slowRun(box);
  const [running] = await box.call('state.running');
  await box.call('state.soft_kill', `'${/jid (\S+)/.exec(running)![1]}'`);
  first.release();
  expect(Object.keys(byId(JSON.parse((await first.ended).stdout).local))).toEqual(['wait']);
});

test('a request is applied later, once', async () => {
  const box = masterless(TREE);
  await box.call('state.request', 'touch');
  expect(fs.readdirSync(box.path('out'))).toEqual([]);
  await box.call('state.run_request');
  expect([fs.readdirSync(box.path('out')), await box.call('state.check_request')]).toEqual([['touched'], {}]);
});

test('a disabled state fails until it is enabled', async () => {
  const box = masterless(TREE);
  await box.call('state.disable', 'cmd.*');
  expect(await box.saltCall('state.apply', 'touch')).toMatchObject({ code: 1 });
  await box.call('state.enable', 'cmd.*');
  expect(await box.saltCall('state.apply', 'touch')).toMatchObject({ code: 0 });
});

test('module, environ and grains states, and reload_pillar', async () => {
  const box = masterless({
    'pillar/top.sls': "base: {'*': [p]}",
    'pillar/p.sls': 'k: old',
    'salt/s.sls': `
WORD:
  environ.setenv: [{value: fresh}]
write:
  cmd.run: [{name: 'echo "k: $WORD" > @ROOT@/pillar/p.sls'}, {reload_pillar: True}]
new:
  module.run: [{pillar.get: [k]}, {cmd.shell: [umask]}, {umask: '027'}]
old:
  module.wait: [{name: test.echo}, {text: hi}, {watch: [write]}]
test.false: module.run
nested:
  module.run: [{state.single: [test.nop, x]}]
site:rack:
  grains.present: [{value: 3}]
roles:
  grains.list_present: [{value: [a, b]}]
less:
  grains.list_absent: [{name: roles}, {value: a}]`,
  });
  expect(byId(await box.call('state.apply', 's'))).toMatchObject({
    new: { changes: { 'pillar.get': 'fresh', 'cmd.shell': '0027' } },
    old: { changes: { ret: 'hi' } },
    'test.false': { result: false },
    nested: { changes: { 'state.single': { 'test_|-x_|-x_|-nop': { result: true } } } },
  });
  expect(await box.call('grains.item', 'site', 'roles')).toEqual({ site: { rack: 3 }, roles: ['b'] });
});
