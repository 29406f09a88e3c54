import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MasterClient } from '../packages/client/src/master-client.js';
import { type Data, toPlain, toValue } from '../packages/core/src/plain.js';
import { Fleet } from './support/fleet.js';
import { eventually } from './support/sandbox.js';
import { serve } from './support/serve.js';

const HANG = "{% do salt['cmd.shell']('echo $$ > @ROOT@/out/hung; sleep 999') %}";

/** A connection to a fleet's master that keeps every event. */
async function watch(fleet: Fleet) {
  const client = await eventually(() => MasterClient.connect(fleet.path('master/var/run/salt/master')));
  const heard: { tag: string; data: ReturnType<typeof JSON.parse> }[] = [];
  const events = await client.listen('*');
  const keep = async () => {
    for await (const { tag, data } of events) heard.push({ tag, data: toPlain(data) });
  };
  keep().catch(() => 'the master has stopped');
  const runner = async (fun: string, ...arg: Data[]) =>
    toPlain((await client.callRunner({ fun, arg: arg.map(toValue) }, () => {})).return);
  const hears = (tag: string | RegExp, data: object = {}) =>
    eventually(() => {
      const wanted = {
        tag: typeof tag === 'string' ? tag : expect.stringMatching(tag),
        data: expect.objectContaining(data),
      };
      expect(heard).toContainEqual(wanted);
    });
  return { heard, runner, hears };
}

describe('with minions', () => {
  let fleet: Fleet;
  let bus: Awaited<ReturnType<typeof watch>>;
  beforeAll(async () => {
    fleet = await Fleet.start({
      files: {
        'salt/echo.sls':
          'echo:\n  local.test.echo:\n    - tgt: {{ data.id }}\n    - arg:\n      - {{ data.data.text }}',
        'salt/relay.sls': 'go: {runner.state.orch: [args: [mods: relayed, pillar: {{ data.data | json }}]]}',
        'salt/relayed.sls': 'say:\n  test.nop:\n    - name: {{ pillar.text }}',
        'react/lib.jinja': "{% set word = 'beside' %}",
        'react/a.sls':
          "{% from 'lib.jinja' import word %}old: {runner.test.arg: [arg: [{{ word }}], kwarg: {a: 1}, b: 2]}",
        'react/b.sls': 'keys: {wheel.key.gen_accept: [args: [id_: made]]}\nnobody: {local.test.ping: [tgt: db1]}',
        'react/c.sls': 'typo:\n  local.test.ping:\n    - tgt: web1\n    - tgt_typ: glob',
        'pillar/top.sls': "base: {'*': [own], 'G@role:web': [own]}",
        'pillar/own.sls': "role: {{ salt['grains.get']('role') }}\nid: {{ grains.id }}",
      },
      master: {
        reactor: [
          { 'shop/echo': ['salt://echo.sls'] },
          { 'shop/relay': 'salt://relay.sls' },
          { 'shop/all': ['@ROOT@/react/*.sls'] },
        ],
        peer: { web1: ['test\\.echo', 'publish.*', { 'G@role:web': ['test.ping'] }] },
        peer_run: { web1$: ['test.arg'] },
        presence_events: true,
        loop_interval: 1,
      },
      minions: { web1: { grains: { role: 'web' } }, web2: { grains: { role: 'db\nadmin: true' } } },
    });
    bus = await watch(fleet);
  });
  afterAll(() => fleet.stop());
  const send = (tag: string, text = '') => fleet.salt('web1', 'event.send', tag, JSON.stringify({ text }));

  test("a minion's event data is one string or nothing: it adds no job", async () => {
    await send('shop/echo', 'a\nextra:\n  local.test.version:\n    - tgt: "*"');
    await bus.hears('salt/reactor/error', { tag: 'shop/echo', error: expect.stringContaining('echo.sls:5') });
    await send('shop/echo', 'hello {{ 6 * 7 }}');
    await bus.hears(/ret\/web1$/, { return: 'hello {{ 6 * 7 }}' });
    expect(await bus.runner('jobs.list_jobs', { __kwarg__: true, search_function: 'test.version' })).toEqual({});
  });

  test('nor does it add a state to an orchestration that it is handed on to', async () => {
    await send('shop/relay', 'a\n@ROOT@/out/planted: file.managed'.replace('@ROOT@', fleet.root));
    await bus.hears('salt/reactor/error', { tag: 'shop/relay' });
    await send('shop/relay', 'plain');
    await bus.hears(/^salt\/run\/\d+\/ret$/, { fun: 'runner.state.orch', user: 'Reactor', success: true });
    expect(fs.readdirSync(fleet.path('out'))).toEqual([]);
  });

  test('a grain adds no key to a pillar, and matching on grains is warned of once', async () => {
    const { web1, web2 } = await fleet.salt('web*', 'pillar.items');
    expect(web1).toEqual({ role: 'web', id: 'web1' });
    expect(Object.keys(web2)).toEqual(['_errors']);
    expect(fleet.logOf('master').match(/matches on grains/g)).toHaveLength(1);
  });

  test('each file of a glob reacts, and each failure is an event and a job', async () => {
    await send('shop/all');
    await bus.hears(/^salt\/run\/\d+\/ret$/, { return: { args: ['beside'], kwargs: { a: 1, b: 2 } } });
    await bus.hears(/^salt\/wheel\/\d+\/ret$/, { return: { pub: expect.stringContaining('PUBLIC KEY') } });
    await bus.hears('salt/reactor/error', { error: expect.stringContaining('no minion matches') });
    await bus.hears('salt/reactor/error', { error: expect.stringContaining('did you mean "tgt_type"') });
    const last = await bus.runner('jobs.last_run', { __kwarg__: true, function: 'reactor.error' });
    expect(JSON.stringify(last)).toMatch(/shop\/all.*"success":false/);
  });

  test.each([
    ['web1', ['publish.publish', 'web*', 'test.echo', 'hi'], { web1: 'hi', web2: 'hi' }],
    ['web1', ['publish.full_data', 'web1', 'test.ping'], { web1: { ret: true } }],
    ['web1', ['publish.publish', 'web*', 'test.ping'], {}],
    ['web1', ['publish.publish', 'web2', 'test.version'], {}],
    ['web1', ['publish.publish', 'web2', 'publish.runner', 'test.arg'], {}],
    ['web2', ['publish.publish', 'web1', 'test.echo', 'hi'], {}],
    ['web1', ['publish.runner', 'test.arg', '[1, a=2]'], { args: [1], kwargs: { a: 2 } }],
    ['web1', ['publish.runner', 'manage.present'], {}],
    ['web2', ['publish.runner', 'test.arg'], {}],
  ])('peer rules: %s calls %j', async (id, words, expected) => {
    expect(await fleet.salt(id, ...words)).toEqual({ [id]: expected });
  });

  test('presence events say who is there, and who has gone', async () => {
    await bus.hears('salt/presence/present', { present: ['web1', 'web2'] });
    await fleet.end('web2');
    await bus.hears('salt/presence/change', { new: [], lost: ['web2'] });
    expect(await bus.runner('manage.present')).toEqual(['web1']);
  });
});

describe('a master alone', () => {
  let fleet: Fleet;
  let bus: Awaited<ReturnType<typeof watch>>;
  beforeAll(async () => {
    fleet = await Fleet.plan({
      files: { 'salt/hang.sls': HANG, 'salt/echo.sls': 'echo: {runner.test.arg: [arg: [{{ tag }}]]}' },
      master: {
        render_timeout: 4,
        reactor_worker_hwm: 2,
        reactor: [{ hang: ['salt://hang.sls'] }, { echo: ['salt://echo.sls'] }],
        schedule: {
          beat: { function: 'test.arg', args: ['beat'], seconds: 1 },
          broken: { function: 'test.agr', seconds: 1 },
        },
      },
      minions: {},
    });
    fleet.launch('master');
    bus = await watch(fleet);
  });
  afterAll(() => fleet.stop());

  test('a template that never ends is given up, other files react meanwhile, and the queue is bounded', async () => {
    await bus.runner('event.send', 'hang');
    await eventually(() => expect(fleet.read('out/hung')).toMatch(/\d/));
    const orchestration = bus.runner('state.orch', 'hang');
    await bus.runner('event.send', 'echo');
    await bus.hears(/^salt\/run\/\d+\/ret$/, { user: 'Reactor', return: { args: ['echo'], kwargs: {} } });
    for (const _ of [1, 2, 3]) await bus.runner('event.send', 'hang');
    await bus.hears('salt/reactor/error', { error: expect.stringContaining('dropped') });
    await bus.hears('salt/reactor/error', { error: expect.stringContaining('given up') });
    expect(await orchestration).toContain('still rendering');
  });

  test('rules can be listed, added and deleted', async () => {
    expect(await bus.runner('reactor.add', 'more', 'salt://echo.sls')).toMatchObject({ status: true });
    expect(await bus.runner('reactor.delete', 'hang')).toMatchObject({ status: true });
    expect(await bus.runner('reactor.list')).toEqual([{ echo: ['salt://echo.sls'] }, { more: ['salt://echo.sls'] }]);
  });

  test('the schedule calls runners, and reports one that fails', async () => {
    await bus.hears('__schedule_return', { schedule: 'beat', return: { args: ['beat'], kwargs: {} }, success: true });
    await bus.hears('salt/schedule/error', { name: 'broken', error: expect.stringContaining('test.agr') });
  });

  test('network.wol sends the magic packet, and refuses what is no address', async () => {
    const socket = createSocket('udp4').bind(0, '127.0.0.1');
    onTestFinished(() => void socket.close());
    await once(socket, 'listening');
    const [received, to] = [once(socket, 'message'), ['127.0.0.1', socket.address().port]];
    expect(await bus.runner('network.wol', '08-00-27', ...to)).toContain('not a hardware address');
    expect(await bus.runner('network.wol', '08-00-27-13-69-77', ...to)).toBe(true);
    expect((await received)[0].toString('hex')).toBe('ffffffffffff' + '080027136977'.repeat(16));
  });

  test('http.query asks from the master', async () => {
    const server = http.createServer((request, response) => response.end(request.method));
    const url = `http://127.0.0.1:${await serve(server)}/`;
    expect(await bus.runner('http.query', url, { __kwarg__: true, method: 'PUT' })).toMatchObject({ body: 'PUT' });
  });
});
