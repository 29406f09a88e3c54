import { type Data, toPlain, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { testMaster } from './support.js';

async function wheelOf(master: Awaited<ReturnType<typeof testMaster>>) {
  const client = await master.operator();
  return async (fun: string, ...arg: Data[]) =>
    toPlain((await client.ask('wheel.call', { fun, arg: arg.map(toValue) })).return);
}

test('keys move between states, and each call says where they are now', async () => {
  const wheel = await wheelOf(await testMaster());
  for (const id of ['web1', 'web2', 'web*']) await wheel('key.gen_accept', id);
  const steps: [string, Data[], unknown][] = [
    ['key.gen_accept', ['web1'], {}],
    ['key.reject', ['web1'], { minions: ['web1'] }],
    ['key.reject', ['web1', true], { minions_rejected: ['web1'] }],
    ['key.list', ['rejected'], { minions_rejected: ['web1'] }],
    ['key.accept', ['web1'], { minions_rejected: ['web1'] }],
    ['key.accept_dict', [{ minions_rejected: ['web1'] }, true], { minions: ['web1'] }],
    ['key.delete_dict', [{ minions: ['web*'] }], {}],
    ['key.name_match', ['*'], { minions: ['web1', 'web2'] }],
    ['key.print', ['web1'], { minions: { web1: expect.stringContaining('PUBLIC KEY') } }],
    ['key.finger', ['web2'], { minions: { web2: expect.stringMatching(/^(\w\w:){31}\w\w$/) } }],
    ['key.delete', ['web?'], {}],
    [
      'key.list_all',
      [],
      { minions: [], minions_pre: [], minions_rejected: [], minions_denied: [], local: ['master.pem', 'master.pub'] },
    ],
  ];
  for (const [fun, arg, expected] of steps) expect([fun, await wheel(fun, ...arg)]).toEqual([fun, expected]);
});

test('a deleted key ends its sessions', async () => {
  const master = await testMaster();
  const [wheel, { pushes }] = [await wheelOf(master), await master.minion('web1')];
  expect(await wheel('minions.connected')).toEqual(['web1']);
  await wheel('key.delete', 'web1');
  await soon(() => expect(pushes.isOpen).toBe(false));
});

test.each(['../escaped', '/tmp/escaped', 'a\0b'])('%j names no key', async (id) => {
  const master = await testMaster();
  const wheel = await wheelOf(master);
  expect(await wheel('key.gen_accept', id)).toContain('cannot be');
  expect(await wheel('key.delete_dict', { minions: [id] })).toContain('cannot be');
  expect(await wheel('key.delete_dict', { '..': ['master.pem'] })).toContain('not a state');
  expect(master.keys.list('accepted')).toEqual([]);
});

test('a private key goes to the caller, and not to the job cache', async () => {
  const master = await testMaster();
  expect(await (await wheelOf(master))('key.gen')).toMatchObject({ priv: expect.stringContaining('PRIVATE KEY') });
  const kept = JSON.stringify(await master.runner('jobs.last_run', { __kwarg__: true, function: 'wheel.*' }));
  expect(kept).toContain('PUBLIC KEY');
  expect(kept).not.toContain('PRIVATE KEY');
});
