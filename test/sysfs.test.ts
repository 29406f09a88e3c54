import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { BIN, masterless } from './support/sandbox.js';

const LOOPBACK = 'class/net/lo';
const OWN_SYSFS = ['--mount', '--net', 'sh', '-c', 'mount -t sysfs none /sys && exec "$@"', 'sh'];

test.skipIf(!fs.existsSync(`/sys/${LOOPBACK}/mtu`))(
  'reads numbers, text and folders, and only under /sys',
  async () => {
    const box = masterless({});
    const mtu = Number(fs.readFileSync(`/sys/${LOOPBACK}/mtu`, 'utf8'));
    const address = '00:00:00:00:00:00';
    expect(await box.call('sysfs.attr', `/sys/${LOOPBACK}/mtu`)).toBe(mtu);
    expect(await box.call('sysfs.read', '[mtu, address, none]', `root=${LOOPBACK}`)).toEqual({ mtu, address });
    expect(await box.call('sysfs.read', LOOPBACK)).toMatchObject({ mtu, statistics: { collisions: 0 } });
    expect(await box.call('sysfs.target', LOOPBACK)).toBe('/sys/devices/virtual/net/lo');
    expect((await box.call('sysfs.interfaces', LOOPBACK)).rw).toContain('mtu');
    expect(await box.call('sysfs.read', '../etc/passwd')).toBe(false);
  },
);

test.skipIf(spawnSync('unshare', [...OWN_SYSFS, 'true']).status !== 0)('writes, and says if it could not', () => {
  const key = `'${LOOPBACK}/mtu'`;
  const calls = `salt.sysfs.write(${key}, 1400), salt.sysfs.write(${key}, 'x'), salt.sysfs.attr(${key})`;
  const box = masterless({ 'salt/a': `{{ [${calls}] }}` });
  const command = [
    process.execPath,
    `${BIN}/salt-call`,
    '-c',
    box.path('minion1/etc'),
    '--out=json',
    'slsutil.renderer',
    'salt://a',
  ];
  const printed = execFileSync('unshare', [...OWN_SYSFS, ...command], { encoding: 'utf8', stdio: 'pipe' });
  expect(JSON.parse(printed).local).toEqual([true, false, 1400]);
});
