import fs from 'node:fs';
import { ephemeralKeyPair, publicKeyPem, type Session } from '@salt-ts/transport/internal';
import { describe, expect, test } from 'vitest';
import { KEY_STATES } from '../src/keys/key-store.js';
import { testMaster } from './support.js';

const SALT_KEY = '-----BEGIN PUBLIC KEY-----\nMIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEA\n-----END PUBLIC KEY-----\n';
const closed = (session: Session) => new Promise((resolve) => session.onClose(resolve));

describe.each(['tcp', 'zeromq'])('%s', (transport) => {
  test('a waiting minion gets in when its key file is moved, and is cut off when it is removed', async () => {
    const { connect, keys } = await testMaster({ transport, auto_accept: false });
    const session = await connect('web1', { onPending: () => keys.move('web1', 'pending', 'accepted') });
    expect(await session.ask('files.environments')).toEqual(['base']);
    keys.delete('accepted', 'web1');
    await closed(session);
    await expect(connect('web1')).rejects.toMatchObject({ code: 'key-pending' });
  });

  test('a waiting minion is told when it is rejected', async () => {
    const { connect, keys } = await testMaster({ transport, auto_accept: false });
    const onPending = () => keys.move('web1', 'pending', 'rejected');
    await expect(connect('web1', { onPending })).rejects.toMatchObject({ code: 'key-rejected' });
  });
});

test.each([
  ['accepted', 'key-denied', ['accepted', 'denied']],
  ['pending', 'key-denied', ['pending', 'denied']],
  ['rejected', 'key-rejected', ['rejected']],
] as const)('another key for an id that is %s gets %s, in spite of auto_accept', async (state, code, filed) => {
  const { connect, keys } = await testMaster();
  const first = ephemeralKeyPair().publicKey;
  keys.write(state, 'web1', publicKeyPem(first));
  await expect(connect('web1')).rejects.toMatchObject({ code });
  expect(KEY_STATES.filter((one) => keys.list(one).length > 0)).toEqual(filed);
  expect(keys.publicKey(state, 'web1')).toEqual(first);
});

test("a stranger's key does not wait beside one of Salt's, where one acceptance would take both", async () => {
  const { connect, keys } = await testMaster({ auto_accept: false });
  keys.write('pending', 'web1', SALT_KEY);
  await expect(connect('web1')).rejects.toMatchObject({ code: 'key-denied' });
  expect(keys.read('pending', 'web1').map(({ pem }) => pem)).toEqual([SALT_KEY]);
});

test('a key whose accepted file was cut short applies again', async () => {
  const { connect, keys } = await testMaster();
  fs.writeFileSync(`${keys.pkiDir}/minions/web1`, '');
  await expect(connect('web1')).rejects.toMatchObject({ code: 'key-pending' });
});

test("an id with one of Salt's keys is handed over only by an operator, and that key is kept", async () => {
  const { connect, keys } = await testMaster();
  fs.writeFileSync(`${keys.pkiDir}/minions/web1`, SALT_KEY);
  keys.write('denied', 'web1', SALT_KEY.replace('MIIB', 'MIIC'));
  await expect(connect('web1')).rejects.toMatchObject({ code: 'key-denied' });
  keys.move('web1', 'denied', 'accepted');
  await connect('web1');
  expect(keys.read('accepted', 'web1').map(({ path }) => path)).toEqual([
    `${keys.pkiDir}/native/minions/web1`,
    `${keys.pkiDir}/minions/web1`,
  ]);
  expect(fs.readFileSync(`${keys.pkiDir}/minions/web1`, 'utf8')).toBe(SALT_KEY);
});

test.each([
  ['max_pending_keys', { auto_accept: false, max_pending_keys: 1 }],
  ['max_minions', { max_minions: 1 }],
])('%s is a limit', async (_setting, settings) => {
  const { connect, keys } = await testMaster(settings);
  await connect('first').catch(() => {});
  await expect(connect('second')).rejects.toMatchObject({ code: 'full' });
  expect(KEY_STATES.flatMap((state) => keys.list(state))).toEqual(['first']);
});

test('autoreject_file wins, and a file that others may write is ignored', async () => {
  const settings = { auto_accept: false, autosign_file: '/sign', autoreject_file: '/reject' };
  const { box, connect } = await testMaster(settings, {
    'master/sign': '# shops\r\n*.shop\r\n',
    'master/reject': '*old.shop\n',
  });
  for (const name of ['sign', 'reject']) fs.chmodSync(box.path(`master/${name}`), 0o644);
  await connect('new.shop');
  await expect(connect('old.shop')).rejects.toMatchObject({ code: 'key-rejected' });
  fs.chmodSync(box.path('master/sign'), 0o666);
  await expect(connect('next.shop')).rejects.toMatchObject({ code: 'key-pending' });
});

test("a revoked key's grains and mine do not pass to the next holder of the id", async () => {
  const master = await testMaster();
  const web1 = await master.minion('web1', { role: 'db' });
  await web1.ask('mine.set', { entries: [{ name: 'addr', value: 1 }] });
  expect(await web1.ask('key.revoke')).toBe(true);
  await closed(web1.pushes);
  await master.connect('web1', { keyPair: ephemeralKeyPair() });
  expect([await master.runner('cache.grains', '*'), await master.runner('cache.mine', '*')]).toEqual([
    { web1: {} },
    { web1: {} },
  ]);
});
