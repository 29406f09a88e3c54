import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Bed, BIN } from './bed/bed.js';
import { linkBeds } from './bed/network.js';

test('beds are apart from the machine and from each other, until they are linked', async () => {
  const [one, two] = await Promise.all([Bed.boot({ hostname: 'one' }), Bed.boot({ hostname: 'two', systemd: false })]);
  onTestFinished(async () => void (await Promise.all([one.stop(), two.stop()])));

  await one.write('/etc/only-in-one', 'x');
  expect(existsSync('/etc/only-in-one')).toBe(false);
  expect(await two.sh('hostname; ls /etc | grep -c only-in-one || :; ls /sys/class/net | grep -c eth || :')).toBe(
    'two\n0\n0',
  );
  expect((await one.run(['mkdir', '-p', `${BIN}/new`])).stderr).toContain('Read-only');

  expect(await linkBeds(one, two)).toEqual(['10.77.0.1', '10.77.0.2']);
  await one.start('web', ['python3', '-m', 'http.server', '-d', '/etc', '80']);
  expect(await two.sh('curl -s --retry 20 --retry-delay 1 --retry-connrefused http://one/hostname')).toBe('one');
});
