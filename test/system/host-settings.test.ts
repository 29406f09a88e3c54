import { beforeAll, describe, expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectConverges, expectRefused, expectSettled } from './expect-state.js';

const minion = useMasterless({
  packages: ['openssh-server', 'cron', 'iptables', 'ipset', 'gnupg', 'tzdata', 'locales'],
});
beforeAll(() =>
  minion.bed.sh(
    `useradd -m -p '*' al; mkdir -p /srv/salt; ssh-keygen -qt ed25519 -N '' -C al@home -f /srv/salt/key; systemctl start ssh`,
  ),
);

describe('ssh', () => {
  const login = () => minion.bed.sh('ssh -i /srv/salt/key -o BatchMode=yes al@127.0.0.1 whoami 2>&1 || :');

  test('a recorded host key and an authorized key let a user in', async () => {
    const fingerprint = await minion.bed.sh('ssh-keygen -lf /etc/ssh/ssh_host_ed25519_key.pub | cut -d" " -f2');
    await expectRefused(
      minion,
      'ssh_known_hosts.present',
      { name: '127.0.0.1', fingerprint: 'SHA256:AAAA' },
      'has the fingerprint',
    );
    const changes = { old: null, new: [expect.objectContaining({ enc: 'ssh-ed25519' })] };
    await expectConverges(minion, 'ssh_known_hosts.present', { name: '127.0.0.1', fingerprint }, changes);
    await expectConverges(
      minion,
      'ssh_auth.present',
      { name: 'mine', user: 'al', source: 'salt://key.pub' },
      { mine: 'New' },
    );
    expect(await login()).toBe('al');
  });

  test('changes and withdraws keys', async () => {
    const key = await minion.bed.sh('cut -d" " -f2 /srv/salt/key.pub');
    const args = { name: key, user: 'al', enc: 'ed25519', options: ['command="echo a, b"', 'no-pty'] };
    await expectConverges(minion, 'ssh_auth.present', args, { [key]: 'Updated' });
    expect(await login()).toBe('a, b');
    await expectConverges(minion, 'ssh_auth.absent', { name: key, user: 'al' }, { [key]: 'Removed' });
    expect(await login()).toContain('Permission denied');
    await expectConverges(
      minion,
      'ssh_known_hosts.absent',
      { name: '127.0.0.1' },
      { old: expect.any(Array), new: null },
    );
    expect(await login()).toContain('Host key verification failed');
  });

  test("a user's link to someone else's file is not written through", async () => {
    await minion.bed.sh(
      'echo kept >/etc/precious; runuser -u al -- ln -sf /etc/precious /home/al/.ssh/authorized_keys',
    );
    await expectRefused(minion, 'ssh_auth.present', { name: 'AAAA', user: 'al' }, 'not theirs');
    expect(await minion.bed.read('/etc/precious')).toBe('kept\n');
  });
});

test('cron keeps the lines that are not ours', async () => {
  await minion.bed.sh(`echo '1 1 * * * by hand' | crontab -u al -`);
  await expectConverges(
    minion,
    'cron.present',
    { name: 'echo a', user: 'al', minute: 5, comment: 'hi' },
    { al: 'echo a' },
  );
  await expectConverges(
    minion,
    'cron.present',
    { name: 'echo b', user: 'al', hour: 'random', identifier: 'b' },
    { al: 'echo b' },
  );
  await expectConverges(
    minion,
    'cron.present',
    { name: 'echo  c', user: 'al', identifier: 'b', commented: true },
    { al: 'echo  c' },
  );
  await expectConverges(minion, 'cron.present', { name: 'echo d', user: 'al', special: '@daily' }, { al: 'echo d' });
  await expectConverges(minion, 'cron.env_present', { name: 'MAILTO', user: 'al', value: 'x' }, { al: 'MAILTO' });
  await expectRefused(minion, 'cron.present', { name: 'echo e', user: 'al', minute: 61 }, 'bad minute');
  expect((await minion.bed.sh('crontab -u al -l')).split('\n')).toEqual([
    '1 1 * * * by hand',
    '# Lines below here are managed by Salt, do not edit',
    'MAILTO=x',
    '# hi SALT_CRON_IDENTIFIER:echo a',
    '5 * * * * echo a',
    '# SALT_CRON_IDENTIFIER:b',
    '#DISABLED#* * * * * echo  c',
    '# SALT_CRON_IDENTIFIER:echo d',
    '@daily echo d',
  ]);
  await expectConverges(minion, 'cron.absent', { name: 'x', user: 'al', identifier: 'b' }, { al: 'x' });
  await expectConverges(minion, 'cron.env_absent', { name: 'MAILTO', user: 'al' }, { al: 'MAILTO' });
  await minion.bed.write('/srv/salt/tab', '@hourly echo {{ grains.id }}\n');
  await expectConverges(
    minion,
    'cron.file',
    { name: 'salt://tab', user: 'al', template: 'jinja' },
    { diff: expect.stringContaining('+@hourly echo bed') },
  );
});

describe('mount', () => {
  const tmpfs = { name: '/mnt/t', device: 'tmpfs', fstype: 'tmpfs', mkmnt: true };
  const fstab = () => minion.bed.sh('grep -v "^#" /etc/fstab || :');

  test('mounts, remounts with new options, and unmounts', async () => {
    await expectConverges(
      minion,
      'mount.mounted',
      { ...tmpfs, opts: 'size=1m,noexec' },
      { mount: true, persist: 'new' },
    );
    expect(await fstab()).toBe('tmpfs\t\t/mnt/t\ttmpfs\tsize=1m,noexec\t0 0');
    await minion.bed.write('/mnt/t/file', 'kept');
    const remounted = { umount: expect.any(String), persist: 'update' };
    await expectConverges(minion, 'mount.mounted', { ...tmpfs, opts: ['size=2m', 'noexec'] }, remounted);
    await expectConverges(minion, 'mount.mounted', { ...tmpfs, opts: ['size=2m'] }, remounted);
    expect(await minion.bed.sh('findmnt -no OPTIONS /mnt/t; cat /mnt/t/file')).toBe('rw,relatime,size=2048k\nkept');
    await expectConverges(
      minion,
      'mount.unmounted',
      { name: '/mnt/t', persist: true },
      { umount: true, persist: 'purged' },
    );
  });

  test('binds a folder, at a path with a space', async () => {
    const args = { name: '/mnt/a b', device: '/srv', fstype: 'none', opts: 'bind', mkmnt: true };
    await expectConverges(minion, 'mount.mounted', args, { mount: true, persist: 'new' });
    expect(await minion.bed.sh('umount "/mnt/a b"; mount -a; ls "/mnt/a b"')).toBe('salt');
  });

  test('what cannot be mounted stays out of fstab', async () => {
    await expectRefused(
      minion,
      'mount.mounted',
      { name: '/mnt/c', device: '/dev/nope', fstype: 'ext4', mkmnt: true },
      'mount exited',
    );
    expect(await fstab()).not.toContain('nope');
    const line = { name: '/dev/later', fs_file: '/later' };
    await expectConverges(
      minion,
      'mount.fstab_present',
      { ...line, fs_vfstype: 'ext4', mount: false },
      { persist: 'new' },
    );
    await expectConverges(minion, 'mount.fstab_absent', line, { persist: 'removed' });
  });
});

test('hosts', async () => {
  await expectConverges(minion, 'host.present', { name: 'db', ip: '10.0.0.1' }, { added: { '10.0.0.1': ['db'] } });
  const moved = { added: { '10.0.0.2': ['db'] }, removed: { '10.0.0.1': ['db'] } };
  await expectConverges(minion, 'host.present', { name: 'db', ip: '10.0.0.2', clean: true }, moved);
  await expectConverges(
    minion,
    'host.only',
    { name: '10.0.0.2', hostnames: ['a', 'b'] },
    { '10.0.0.2': { old: 'db', new: 'a b' } },
  );
  await expectConverges(minion, 'host.absent', { name: 'a', ip: '10.0.0.2' }, { host: 'a' });
  expect(await minion.bed.sh('getent hosts 10.0.0.2')).toMatch(/^10\.0\.0\.2 +b$/);
});

test('sysctl reads the kernel, and fails where it cannot write', async () => {
  await expectRefused(minion, 'sysctl.present', { name: 'net.ipv4.nope', value: 1 }, 'no parameter');
  await expectRefused(minion, 'sysctl.present', { name: 'net.ipv4.ip_default_ttl', value: 65 }, 'ead-only');
  expect(await minion.bed.sh('tail -1 /etc/sysctl.d/99-salt.conf; sed -i s/65/64/ /etc/sysctl.d/99-salt.conf')).toBe(
    'net.ipv4.ip_default_ttl = 65',
  );
  await expectSettled(minion, 'sysctl.present', { name: 'net.ipv4.ip_default_ttl', value: 64 });
});

test('timezone', async () => {
  // As Debian's tzdata can leave it.
  await minion.bed.sh('ln -sf /usr/share/zoneinfo//UTC /etc/localtime');
  expect(await minion.call('timezone.get_zone')).toBe('UTC');
  await expectConverges(minion, 'timezone.system', { name: 'Asia/Tokyo' }, { timezone: 'Asia/Tokyo' });
  expect(await minion.bed.sh('date +%z; cat /etc/timezone; timedatectl show --value -p Timezone')).toBe(
    '+0900\nAsia/Tokyo\nAsia/Tokyo',
  );
  await expectRefused(minion, 'timezone.system', { name: '../../../etc/passwd' }, 'no time zone');
});

test('locale', async () => {
  await expectRefused(minion, 'locale.system', { name: 'de_DE.UTF-8' }, 'not compiled');
  await expectConverges(minion, 'locale.present', { name: 'de_DE.UTF-8' }, { locale: 'de_DE.UTF-8' });
  await expectConverges(minion, 'locale.system', { name: 'de_DE.UTF-8' }, { locale: 'de_DE.UTF-8' });
  expect(await minion.bed.sh('. /etc/default/locale; date -d 2020-03-01 +%B')).toBe('März');
});

test('iptables', async () => {
  await expectConverges(minion, 'iptables.chain_present', { name: 'mine' }, { locale: 'mine' });
  const web = {
    name: 'web',
    chain: 'mine',
    jump: 'ACCEPT',
    match: ['state', 'comment'],
    connstate: 'NEW',
    dport: 80,
    protocol: 'tcp',
    comment: 'a; b',
    source: '!10.0.0.1',
  };
  await expectConverges(minion, 'iptables.append', { ...web, position: 'last' }, { locale: 'web' });
  const log = {
    name: 'log',
    chain: 'mine',
    position: 1,
    jump: 'LOG',
    'log-prefix': 'x y',
    'in-interface': 'lo',
    save: true,
  };
  await expectConverges(minion, 'iptables.insert', log, { locale: 'log' });
  expect((await minion.bed.sh('grep ^-A /etc/iptables/rules.v4')).split('\n')).toEqual([
    '-A mine -i lo -j LOG --log-prefix "x y"',
    '-A mine ! -s 10.0.0.1/32 -p tcp -m state --state NEW -m comment --comment "a; b" -m tcp --dport 80 -j ACCEPT',
  ]);
  expect(await minion.call('iptables.get_rules')).toMatchObject({
    filter: { mine: { rules: [{ jump: ['LOG'] }, { source: ['! 10.0.0.1/32'] }] } },
  });
  await expectConverges(
    minion,
    'iptables.set_policy',
    { name: 'p', chain: 'FORWARD', policy: 'DROP' },
    { locale: 'p' },
  );
  await expectConverges(minion, 'iptables.delete', web, { locale: 'web' });
  await expectConverges(minion, 'iptables.chain_absent', { name: 'mine' }, { locale: 'mine' });
});

test('ipset', async () => {
  expect(await minion.call('ipset.new_set', 'web', 'hash:ip', 'comment=True', 'maxelem=99')).toBe(true);
  expect(await minion.call('ipset.add', 'web', '192.0.2.4/30', 'comment=a; b')).toBe('Success');
  expect(await minion.bed.sh('ipset save web')).toMatch(/maxelem 99[^]*192\.0\.2\.7 comment "a; b"/);
  const entries = ['192.0.2.5', '192.0.2.4-192.0.2.7', '192.0.2.8', '192.0.2.0/29'];
  const held = await Promise.all(entries.map((entry) => minion.call('ipset.check', 'web', entry)));
  expect(held).toEqual([true, true, false, false]);
  await minion.call('ipset.delete', 'web', '192.0.2.5');
  await minion.call('ipset.rename_set', 'web', 'old');
  expect(await minion.call('ipset.list_sets')).toMatchObject([{ Name: 'old', 'Number of entries': '3' }]);
  expect(await minion.call('ipset.flush', 'old')).toBe(true);
  expect(await minion.bed.sh('ipset save old')).not.toContain('add');
  await minion.call('ipset.delete_set', 'old');
  expect(await minion.bed.sh('ipset list -name')).toBe('');
});

test('ipset.check of a range heeds exceptions, a netmask, ports, IPv6 and either order', async () => {
  await minion.bed.sh(`ipset create nets hash:net comment; ipset add nets 10.0.0.0/8 comment 'no nomatch'
    ipset add nets 10.1.0.0/16 nomatch comment x; ipset add nets 10.1.1.0/24
    ipset create masked hash:ip netmask 24; ipset add masked 10.0.0.0
    ipset create six hash:net family inet6; ipset add six 2001:db8::/32; ipset add six 2001:db8:1::/48 nomatch
    ipset create hosts hash:ip family inet6; ipset add hosts fd00::2; ipset add hosts fd00::3
    ipset create ports bitmap:port range 1-100; ipset add ports 10-20`);
  const answers = {
    'nets 10.2.0.0/16': true,
    'nets 10.1.2.0/24': false,
    'nets 10.1.1.0/25': true,
    'nets 10.1.0.0/16 nomatch': true,
    'nets 10.2.0.0/16 nomatch': false,
    'nets 11.9.0.0-11.2.0.0': false,
    'masked 10.0.0.0/24': true,
    'masked 10.0.0.0/23': false,
    'six 2001:db8:2::/48': true,
    'six 2001:db8::/32': false,
    'six 2001:db8::/31': false,
    'hosts fd00::2/127': true,
    'hosts fd00::2-fd00::3': true,
    'hosts fd00::2-fd00::4': false,
    'hosts fd00::3': true,
    'ports 10-20': true,
    'ports 10-21': false,
  };
  for (const [asked, answer] of Object.entries(answers)) {
    const [name = '', ...entry] = asked.split(' ');
    expect([asked, await minion.call('ipset.check', name, entry.join(' '))]).toEqual([asked, answer]);
  }
});

test("gpg makes Salt's own keyring, and takes keys from one place", async () => {
  expect(await minion.call('gpg.list_keys', 'user=salt')).toEqual([]);
  expect(await minion.bed.sh('stat -c %a /etc/salt/gpgkeys')).toBe('700');
  await expect(minion.call('gpg.import_key', 'text=a', 'filename=/etc/hostname')).rejects.toThrow('give one of');
});

test("gpg keeps a user's keyring theirs", async () => {
  const fingerprint = await minion.bed
    .sh(`gpg -q --batch --passphrase '' --quick-gen-key 'Root (a: b)' ed25519 default never
    gpg --export >/root/key.gpg; gpg --with-colons -k | awk -F: '/^fpr/ {print $10; exit}'`);
  const take = () => minion.call('gpg.import_key', 'filename=/root/key.gpg', 'user=al');
  expect(await take()).toEqual({ res: true, message: expect.stringContaining('imported') });
  expect(await take()).toEqual({ res: true, message: expect.stringContaining('already exist') });
  await minion.call('gpg.trust_key', `fingerprint='${fingerprint}'`, 'trust_level=fully', 'user=al');
  expect(await minion.call('gpg.get_key', `keyid='${fingerprint.slice(-16)}'`, 'user=al')).toMatchObject({
    fingerprint,
    uids: ['Root (a: b)'],
    ownerTrust: 'Fully Trusted',
  });
  expect(await minion.call('gpg.list_secret_keys', 'user=al')).toEqual([]);
  expect(await minion.call('gpg.list_secret_keys')).toMatchObject([{ fingerprint }]);
  expect(await minion.bed.sh('find /home/al/.gnupg ! -user al')).toBe('');
});
