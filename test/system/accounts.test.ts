import { expect, test } from 'vitest';
import { useMasterless } from './bed/masterless.js';
import { expectConverges, expectRefused, expectSettled } from './expect-state.js';

const minion = useMasterless({ systemd: false });
const UPDATED = { Final: 'All changes applied successfully' };
const REDACTED = 'XXX-REDACTED-XXX';
const hashOf = (name: string) => minion.bed.sh(`getent shadow ${name} | cut -d: -f2`);

test('adds a group, and changes its id and members', async () => {
  await expectConverges(
    minion,
    'group.present',
    { name: 'crew', gid: 1500, members: ['root'] },
    { name: 'crew', passwd: 'x', gid: 1500, members: ['root'] },
  );
  await expectConverges(
    minion,
    'group.present',
    { name: 'crew', gid: 1501, addusers: ['bin'], delusers: ['root'] },
    UPDATED,
  );
  expect(await minion.bed.sh('getent group crew')).toBe('crew:x:1501:bin');
  await expectConverges(minion, 'group.present', { name: 'crew', members: [] }, UPDATED);
  await expectRefused(minion, 'group.present', { name: 'rival', gid: 1501 }, 'belongs to group crew');
});

test('adds a user', async () => {
  const args = {
    name: 'ann',
    uid: 1600,
    groups: ['crew'],
    optional_groups: ['nope', 'adm'],
    fullname: 'Ann Ö',
    password: '$6$x$y',
    shell: '/bin/bash',
    maxdays: 9,
  };
  const changes = {
    uid: 1600,
    gid: 1600,
    groups: ['adm', 'ann', 'crew'],
    home: '/home/ann',
    password: REDACTED,
    maxdays: 9,
  };
  await expectConverges(minion, 'user.present', args, expect.objectContaining(changes));
  expect(await minion.bed.sh('getent passwd ann; stat -c %U /home/ann/.bashrc')).toBe(
    'ann:x:1600:1600:Ann Ö:/home/ann:/bin/bash\nann',
  );
  expect(await minion.call('shadow.info', 'ann')).toMatchObject({ passwd: '$6$x$y', max: 9, expire: -1 });
});

test('changes only what is given', async () => {
  await expectSettled(minion, 'user.present', { name: 'ann' });
  await expectSettled(minion, 'user.present', {
    name: 'ann',
    groups: [],
    remove_groups: false,
    password: 'other',
    enforce_password: false,
  });
  const args = { name: 'ann', groups: ['adm'], home: '/srv/ann', workphone: 12, mindays: 1, expire: 20000 };
  await expectConverges(minion, 'user.present', args, {
    groups: ['adm', 'ann'],
    home: '/srv/ann',
    workphone: '12',
    min: 1,
    expire: 20000,
  });
  expect(await minion.bed.sh('getent passwd ann; stat -c %U /srv/ann')).toBe(
    'ann:x:1600:1600:Ann Ö,,12:/srv/ann:/bin/bash\nann',
  );
});

test('changes an id only when that is allowed', async () => {
  await expectRefused(minion, 'user.present', { name: 'ann', uid: 1601 }, 'allow_uid_change');
  await expectConverges(minion, 'user.present', { name: 'ann', uid: 1601, allow_uid_change: true }, { uid: 1601 });
});

test('hashes, locks and empties a password', async () => {
  const args = { name: 'ann', password: 'pässword', hash_password: true };
  await expectConverges(minion, 'user.present', args, { passwd: REDACTED });
  const hash = await hashOf('ann');
  expect(await minion.bed.sh(`openssl passwd -6 -salt '${hash.split('$')[2]}' pässword`)).toBe(hash);
  await expectConverges(minion, 'user.present', { name: 'ann', password_lock: true }, { passwd: REDACTED });
  expect(await hashOf('ann')).toBe(`!${hash}`);
  expect(await minion.call('shadow.unlock_password', 'ann')).toBe(true);
  await expectConverges(minion, 'user.present', { name: 'ann', empty_password: true }, { passwd: REDACTED });
  expect(await hashOf('ann')).toBe('');
});

test.each([
  [{ name: 'bob', groups: ['nope'] }, 'do not exist: nope'],
  [{ name: 'bob', fullname: 'Doe, Bob' }, '"fullname" cannot hold ","'],
  [{ name: 'bob', password: 'x\nroot:y' }, 'line break'],
  [{ name: '-D' }, 'cannot start with'],
])('refuses %j', async (args, why) => {
  await expectRefused(minion, 'user.present', args, why);
  expect(await minion.call('user.info', 'bob')).toEqual({});
});

test('removes users and groups', async () => {
  await expectConverges(
    minion,
    'user.absent',
    { name: 'ann', purge: true },
    { ann: 'removed', 'ann group': 'removed' },
  );
  await expectConverges(minion, 'group.absent', { name: 'crew' }, { crew: '' });
  await expectSettled(minion, 'user.absent', { name: '1' });
  expect(await minion.bed.sh('ls /srv')).not.toContain('ann');
});

test('the functions add and change accounts', async () => {
  expect(await minion.call('group.add', 'ops', 'system=True')).toBe(true);
  expect(await minion.call('user.add', 'cy', 'gid=ops', 'createhome=False')).toBe(true);
  expect(await minion.call('user.chgroups', 'cy', 'adm,sudo')).toBe(true);
  expect(await minion.call('user.chroomnumber', 'cy', '7')).toBe(true);
  expect(await minion.call('group.deluser', 'sudo', 'cy')).toBe(true);
  expect(await minion.call('user.rename', 'cy', 'di')).toBe(true);
  expect(await minion.call('user.info', 'di')).toMatchObject({ groups: ['adm', 'ops'], roomnumber: '7' });
});
