import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { LIMITS } from '@salt-ts/transport/internal';
import { expect, test } from 'vitest';
import { sha256 } from '../src/files/hash-cache.js';
import { testMaster } from './support.js';

const saltenv = 'base';
const UPLOADS = 'master/var/cache/salt/master/minions/web1/files';
const upload = (path: string, more = {}) => ({ path, offset: 0, data: Buffer.from('up'), last: true, ...more });

test('serves a manifest, small files whole, and a large one by ranges', async () => {
  const large = randomBytes(LIMITS.fileChunkBytes + 10);
  const { box, connect } = await testMaster({}, { 'salt/web/a.txt': 'a', 'salt/web/large': large, 'salt/other': '' });
  fs.mkdirSync(box.path('salt/web/empty'));
  fs.symlinkSync('a.txt', box.path('salt/web/link'));
  fs.chmodSync(box.path('salt/web/a.txt'), 0o750);
  const { ask } = await connect('web1');
  expect(await ask('files.manifest', { saltenv, prefix: 'web' })).toMatchObject({
    files: [{ path: 'web/a.txt', size: 1, mode: 0o750 }, { path: 'web/large' }, { path: 'web/link' }],
    emptyDirs: ['web/empty'],
    links: [{ path: 'web/link', target: 'a.txt' }],
  });
  expect(await ask('files.read', { saltenv, paths: ['web/a.txt', 'web', 'web/large'] })).toEqual([
    { size: 1, mode: 0o750, sha256: sha256('a'), data: Uint8Array.of(97) },
    null,
    { size: large.length, mode: expect.any(Number), sha256: sha256(large) },
  ]);
  const end = await ask('files.range', { saltenv, path: 'web/large', offset: LIMITS.fileChunkBytes, gzip: 5 });
  expect(gunzipSync(end as Uint8Array)).toEqual(large.subarray(-10));
});

test('sends the small files of a folder ahead, and none from beside it', async () => {
  const tree = { 'salt/web/a': 'a', 'salt/web/b/c': 'c', 'salt/web/large': randomBytes(40_000), 'salt/website/d': 'd' };
  const { ask } = await (await testMaster({}, tree)).connect('web1');
  const readAhead = (after: string) =>
    ask('files.read', { saltenv, paths: ['web.sls'], ahead: { folder: 'web', after } });
  const last = { path: 'web/b/c', sha256: sha256('c'), data: Uint8Array.of(99) };
  expect(await readAhead('')).toMatchObject([null, { path: 'web/a' }, last]);
  expect(await readAhead('web/a')).toMatchObject([null, last]);
  expect(await readAhead('web/b/c')).toEqual([null]);
});

test.each(['../pillar/secret', 'a/../../pillar/secret', '/etc/passwd', 'a\0b'])(
  'refuses the path %j in every field',
  async (bad) => {
    const { box, connect } = await testMaster({ file_recv: true }, { 'pillar/secret': 'secret' });
    const { ask } = await connect('web1');
    const requests = [
      ['files.read', { saltenv, paths: [bad] }],
      ['files.read', { saltenv, paths: [], ahead: { folder: bad, after: '' } }],
      ['files.hashes', { saltenv, paths: [bad] }],
      ['files.range', { saltenv, path: bad, offset: 0 }],
      ['files.manifest', { saltenv, prefix: bad }],
      ['files.manifest', { saltenv: bad }],
      ['pillar', { grains: {}, pillarenv: bad }],
      ['files.upload', upload(bad)],
      ['job.return', { jid: bad, retcode: 0, success: true }],
    ] as const;
    for (const [name, body] of requests) await expect(ask(name, body)).rejects.toMatchObject({ code: 'bad-message' });
    expect(fs.existsSync(box.path(UPLOADS))).toBe(false);
  },
);

test('an upload appears when whole, and minionfs serves it', async () => {
  const { ask } = await (
    await testMaster({ file_recv: true, fileserver_backend: ['roots', 'minionfs'] })
  ).connect('web1');
  await ask('files.upload', upload('etc/motd', { last: false }));
  expect(await ask('files.hashes', { saltenv, paths: ['web1/etc/motd'] })).toEqual([null]);
  await ask('files.upload', upload('etc/motd', { offset: 2 }));
  expect(await ask('files.hashes', { saltenv, paths: ['web1/etc/motd'] })).toMatchObject([{ sha256: sha256('upup') }]);
  expect(await ask('files.manifest', { saltenv })).toMatchObject({
    files: [{ path: 'web1/etc/motd' }],
    dirs: ['web1', 'web1/etc'],
  });
});

test('minionfs serves nothing where minions take code from', async () => {
  const { ask } = await (await testMaster({ file_recv: true, fileserver_backend: ['minionfs'] })).connect('_grains');
  await ask('files.upload', upload('x.js'));
  expect(await ask('files.hashes', { saltenv, paths: ['_grains/x.js'] })).toEqual([null]);
});

test.each([
  ['without file_recv', { file_recv: false }, upload('a'), 'file_recv'],
  ['over the size limit', { file_recv_max_size: 0.000001 }, upload('a'), 'file_recv_max_size'],
  ['that starts in the middle', {}, upload('a', { offset: 5 }), 'cannot store'],
  ['through a link', {}, upload('link/a'), 'link'],
])('refuses an upload %s', async (_what, settings, body, reason) => {
  const { box, connect } = await testMaster({ file_recv: true, ...settings });
  fs.mkdirSync(box.path(UPLOADS), { recursive: true });
  fs.symlinkSync(box.path('out'), box.path(`${UPLOADS}/link`));
  await expect((await connect('web1')).ask('files.upload', body)).rejects.toThrow(reason);
  expect([box.path('out'), box.path(UPLOADS), box.path(`${UPLOADS}/..`)].map((path) => fs.readdirSync(path))).toEqual([
    [],
    ['link'],
    ['files'],
  ]);
});
