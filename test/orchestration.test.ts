import fs from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { MasterClient } from '../packages/client/src/master-client.js';
import { str } from '../packages/core/src/repr.js';
import { Fleet } from './support/fleet.js';
import { eventually, jidIn } from './support/sandbox.js';

let fleet: Fleet;
beforeAll(async () => {
  fleet = await Fleet.start({
    files: {
      'salt/same.sls': 'same: test.succeed_without_changes',
      'salt/change.sls': 'change: test.succeed_with_changes',
      'salt/touch.sls': '@ROOT@/out/touched-{{ grains.id }}: file.managed',
      'salt/web1_fails.sls': "it: test.{{ 'fail' if grains.id == 'web1' else 'succeed' }}_with_changes",
      'pillar/top.sls': "base: {'*_master': [orch], 'web*': [peers]}",
      'pillar/orch.sls': 'release: 7',
      'pillar/peers.sls': "accepted: {{ salt.saltutil.wheel('key.list', 'acc').minions | json }}",
    },
    master: { id: 'hq', render_timeout: 20 },
    minions: { web1: {}, web2: {} },
  });
});
afterAll(() => fleet.stop());

let count = 0;

/** Runs an orchestration, and gives its exit code and each state's return by ID. */
async function orchestrate(sls: string, ...args: string[]) {
  const name = `orch${count++}`;
  fleet.write(`salt/${name}.sls`, sls);
  const { code, stdout } = await fleet.tool('salt-run', 'state.orch', name, '--out=json', ...args);
  const returns: { __id__: string }[] = Object.values(JSON.parse(stdout).data.hq_master);
  return { code, ...Object.fromEntries(returns.map((one) => [one.__id__, one])) };
}

test('a job fails its state by the rules given', async () => {
  const run = await orchestrate(`
same: {salt.state: [tgt: web2, sls: same]}
strict: {salt.state: [tgt: 'web*', sls: web1_fails]}
excused: {salt.state: [tgt: web1, sls: web1_fails, fail_minions: 'web1, db1']}
allowed: {salt.state: [tgt: web1, sls: web1_fails, allow_fail: 1]}
nobody: {salt.state: [tgt: db1, sls: same]}
absent: {salt.function: [name: test.ping, tgt: [web1, db1], tgt_type: list, expect_minions: True]}
overlooked: {salt.function: [name: test.ping, tgt: [web1, db1], tgt_type: list]}
untrue: {salt.function: [name: test.false, tgt: web1]}
vetoed: {salt.function: [name: test.ping, tgt: web1, fail_function: test.false]}
after: {test.nop: [require: [salt: strict]]}
`);
  expect(run).toMatchObject({
    code: 1,
    same: { result: true, __jid__: expect.stringMatching(/^\d{20}$/) },
    strict: { result: false, changes: { out: 'highstate', ret: { web1: {}, web2: {} } } },
    excused: { result: true },
    allowed: { result: true },
    nobody: { result: false },
    absent: { result: false, changes: { ret: { web1: true, db1: false } } },
    overlooked: { result: true },
    untrue: { result: false },
    vetoed: { result: false },
    after: { result: false },
  });
  expect(run).toHaveProperty('same.changes', {});
});

test('batches and subsets choose who runs, and failhard stops both a batch and the run', async () => {
  const run = await orchestrate(`
words: {salt.function: [name: test.arg_clean, tgt: 'web*', batch: 50%, arg: ['1', b=2], kwarg: {c: {{ pillar.release }}}]}
one: {salt.function: [name: test.ping, tgt: 'web*', subset: 1]}
stopped: {salt.state: [tgt: 'web*', sls: web1_fails, batch: 1, failhard: True, allow_fail: 1]}
never: test.nop
`);
  const echoed = { args: ['1'], kwargs: { b: 2, c: 7 } };
  expect(run).toHaveProperty('words.changes.ret', { web1: echoed, web2: echoed });
  expect(run).toHaveProperty('one.comment', expect.stringMatching(/ran on: web\d\.$/));
  expect(run).toMatchObject({ code: 1, stopped: { result: false } });
  expect(run).not.toHaveProperty('stopped.changes.ret.web2');
  expect(run).not.toHaveProperty('never');
});

test('test=True asks the minions what would change, and calls nothing', async () => {
  const sls = `
state: {salt.state: [tgt: web1, sls: touch]}
function: {salt.function: [name: file.touch, tgt: web1, arg: [@ROOT@/out/touched-by-function]]}
wheel: {salt.wheel: [name: key.delete, match: '*']}
runners: {salt.parallel_runners: [runners: {cache.clear_all: [arg: ['*']]}]}
wait: {salt.wait_for_event: [name: never, id_list: [web1]]}
`;
  const would = { result: null };
  const expected = { code: 0, state: would, function: would, wheel: would, runners: would, wait: would };
  expect(await orchestrate(sls, 'test=True')).toMatchObject(expected);
  expect(fs.readdirSync(fleet.path('out'))).toEqual([]);
});

test('runners, wheel functions and other orchestrations are steps', async () => {
  const run = await orchestrate(`
runner: {salt.runner: [name: test.arg, arg: ['1'], kwarg: {a: 2}, b: 3]}
misspelt: {salt.runner: [name: test.agr]}
nested: {salt.runner: [name: state.orch, mods: absent]}
wheel: {salt.wheel: [name: key.name_match, match: '*1']}
both: {salt.parallel_runners: [runners: {quiet: {name: state.orch, arg: [same]}, echo: {name: test.arg, arg: [x]}}]}
`);
  expect(run).toMatchObject({
    runner: { result: true, changes: { return: { args: [1], kwargs: { a: 2, b: 3 } } } },
    misspelt: { result: false, comment: expect.stringContaining('test.arg') },
    nested: { result: false, changes: { return: { retcode: 1 } } },
    wheel: { result: true, changes: { return: { minions: ['web1'] } } },
    both: { result: true },
  });
  expect(run).toHaveProperty('both.changes', { ret: { echo: { args: ['x'], kwargs: {} } } });
});

test('while an orchestration waits for events, the master serves jobs and pillar', async () => {
  let isDone = false;
  const running = orchestrate(`
late: {salt.wait_for_event: [name: never, id_list: [web1], timeout: 0.05]}
wait: {salt.wait_for_event: [name: 'shop/*', id_list: [web1, web2], timeout: 60]}
`).finally(() => (isDone = true));
  expect(await fleet.salt('web1', 'pillar.items')).toEqual({ web1: { accepted: ['web1', 'web2'] } });
  expect(isDone).toBe(false);
  await eventually(async () => {
    await fleet.salt('*', 'event.send', 'shop/up');
    expect(isDone).toBe(true);
  });
  const seen = expect.arrayContaining(['web1', 'web2']);
  expect(await running).toMatchObject({ late: { result: false }, wait: { changes: { minions_seen: seen } } });
});

test('Ctrl-C says how to get an orchestration back', async () => {
  const wait = 'touch @ROOT@/out/begun; until [ -e @ROOT@/out/go ]; do sleep 0.1; done';
  fleet.write(
    'salt/long.sls',
    `first: {salt.function: [name: test.ping, tgt: web1]}\nlong: {cmd.run: [name: "${wait}"]}`,
  );
  const { child, ended } = fleet.startTool('salt-run', 'state.orch', 'long');
  await eventually(() => fleet.read('out/begun'));
  // Gives the command time to read its progress.
  await fleet.salt('web1', 'test.ping');
  child.kill('SIGINT');
  const { stderr } = await ended;
  const jid = jidIn(stderr);
  expect(stderr).toContain(`jobs.lookup_jid ${jid}`);
  fleet.write('out/go', '');
  await eventually(async () => expect((await fleet.tool('salt-run', 'jobs.lookup_jid', jid)).stdout).toContain('long'));
});

test('a caller can follow the progress, and fire_event reaches the bus', async () => {
  fleet.write('salt/steps.sls', 'a: test.nop\nb: {test.nop: [fire_event: done]}');
  const client = await MasterClient.connect(fleet.path('master/var/run/salt/master'));
  const events = await client.listen('salt/state_result/*');
  const steps: string[] = [];
  const { jid } = await client.callRunner(
    { fun: 'state.orch', arg: ['steps'] },
    () => {},
    (step) => steps.push(['kind', 'id', 'total'].map((key) => str(step.get(key) ?? null)).join(' ')),
  );
  expect(steps).toEqual(['started a 2', 'finished a 2', 'started b 2', 'finished b 2']);
  expect((await events[Symbol.asyncIterator]().next()).value.tag).toBe(`salt/state_result/${jid}/hq_master/done`);
  client.close();
});

test('state.soft_kill ends a run before its next state', async () => {
  fleet.write('salt/slow.sls', 'a: {salt.wait_for_event: [name: go, id_list: [web1]]}\nb: test.nop');
  const jid = jidIn((await fleet.tool('salt-run', '--async', 'state.orch', 'slow')).stdout);
  expect(await fleet.tool('salt-run', 'state.soft_kill', jid, 'b')).toMatchObject({ code: 0 });
  const shown = await eventually(async () => {
    await fleet.salt('web1', 'event.send', 'go');
    const { stdout } = await fleet.tool('salt-run', 'jobs.lookup_jid', jid, '--out=json');
    expect(stdout).toContain('minions_seen');
    return stdout;
  });
  expect(shown).not.toContain('test_|-b');
});

test.each([
  [['state.orchestrate_single', 'salt.function', 'test.ping', 'tgt=web1'], '"web1": true'],
  [['state.orchestrate_high', '{a: {test: [nop]}}'], 'test_|-a_|-a_|-nop'],
  [['state.orchestrate_show_sls', 'same'], 'succeed_without_changes'],
  [['pillar.show_top', 'web1'], '"peers"'],
])('salt-run %j', async (words, shown) => {
  const ran = await fleet.tool('salt-run', '--out=json', ...words);
  expect(ran).toMatchObject({ code: 0, stdout: expect.stringContaining(shown) });
});

test("saltutil.runner works on a minion that has the master's config beside its own", async () => {
  fs.copyFileSync(fleet.path('master/etc/master'), fleet.path('web1/etc/master'));
  expect(await fleet.salt('web1', 'saltutil.runner', 'manage.present')).toEqual({ web1: ['web1', 'web2'] });
});
