// Functions that keep something in a minion's own folders: its cache, its grains file and its data store.
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { masterless } from './support/sandbox.js';

test('cp functions with an empty destination use the cache', async () => {
  const box = masterless({ 'salt/f/a': '{{ 1 + 1 }}' });
  const cache = box.path('minion1/var/cache/salt/minion');
  expect(await box.call('cp.get_file', 'salt://f/a', '')).toBe(`${cache}/files/base/f/a`);
  expect(await box.call('cp.get_template', 'salt://f/a', '')).toBe(`${cache}/extrn_files/base/f/a`);
  expect(fs.readFileSync(`${cache}/extrn_files/base/f/a`, 'utf8')).toBe('2');
  expect(await box.call('cp.is_cached', box.path('salt/f/a'))).toBe('');
  const copy = await box.call('cp.cache_local_file', box.path('salt/f/a'));
  expect(await box.call('cp.is_cached', box.path('salt/f/a'))).toBe(copy);
});

test('a copy to a folder that cannot be made fails', async () => {
  const { code, stderr } = await masterless().saltCall('cp.recv_chunked', '/proc/no/such', 'None');
  expect([code, stderr]).toEqual([1, expect.stringContaining('/proc/no')]);
});

test('the data store keeps values between calls', async () => {
  const box = masterless();
  await box.call('data.dump', '{a: 1}');
  expect([await box.call('data.update', 'b', '[2]'), await box.call('data.cas', 'a', '3', '2')]).toEqual([true, false]);
  expect(await box.call('data.get', '[a, b, c]', 'none')).toEqual([1, [2], 'none']);
  expect([await box.call('data.pop', 'a'), await box.call('data.items')]).toEqual([1, { b: [2] }]);
});

test('a grains file that cannot be read is not overwritten', async () => {
  const minion = masterless({ 'minion1/etc/grains': 'roles: [web\n' });
  expect(await minion.saltCall('grains.setval', 'a', '1')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('etc/grains:'),
  });
  expect(minion.read('minion1/etc/grains')).toBe('roles: [web\n');
});

test("a zone's serial number only rises", async () => {
  const minion = masterless({ 'minion1/etc/grains': "dnsserial_a.test: '2999010199'\ndnsserial_b.test: soon\n" });
  const serial = (...args: string[]) => minion.call('dnsutil.serial', ...args);
  expect(await serial('a.test', 'update=True')).toBe('2999010200');
  expect(await serial('a.test')).toBe('2999010200');
  expect(await serial('c.test', 'update=True')).toMatch(/^2\d{7}01$/);
  expect(await minion.saltCall('dnsutil.serial', 'b.test', 'update=True')).toMatchObject({ code: 1 });
});

test.each(['salt://none.yaml', '/nonexistent/none.yaml'])(
  'slsutil.renderer takes a missing %s as empty',
  async (url) => {
    const { stdout, stderr } = await masterless({}).saltCall('--out=json', 'slsutil.renderer', url);
    expect(JSON.parse(stdout)).toEqual({ local: {} });
    expect(stderr).toContain(`found no file ${url}`);
  },
);
