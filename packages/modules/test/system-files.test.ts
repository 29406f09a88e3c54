import { dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { formatCrontab, type Job, parseCrontab } from '../src/cron/crontab.js';
import { setJob } from '../src/cron/edits.js';
import { addAlias, removeAlias, setAliases } from '../src/hosts/hosts-file.js';
import { ruleWords } from '../src/iptables/rule.js';
import { parseIndex } from '../src/kmod/kernel-modules.js';
import { enableInLocaleGen } from '../src/locale/locales.js';
import { formatFstabLine, parseFstabLine, setFstabEntry } from '../src/mount/fstab.js';
import { parseMountInfo } from '../src/mount/mounts.js';
import { missingOptions } from '../src/mount/options.js';
import { parseKeyLine, readKey, withKeys } from '../src/ssh-keys/authorized-keys.js';
import { findHostKeys, withoutHost } from '../src/ssh-keys/known-hosts.js';
import { parameterPath, withSetting } from '../src/sysctl/parameters.js';

describe('a crontab', () => {
  const job = (fields: Partial<Job>): Job => ({
    when: ['*', '*', '*', '*', '*'],
    cmd: 'a',
    identifier: undefined,
    comment: undefined,
    commented: false,
    ...fields,
  });

  test('holds a job that is set once, and then finds it as asked', () => {
    const text = fc.stringMatching(/^[a-z][a-z #=%*é]{0,8}$/);
    const wanted = fc.record({
      when: fc.constantFrom(['@daily'], ['random', '*/2', '1:5', 'jan', '1-5']),
      cmd: text,
      identifier: fc.option(text, { nil: undefined }),
      comment: fc.option(
        fc.array(text, { maxLength: 2 }).map((lines) => lines.join('\n')),
        { nil: undefined },
      ),
      commented: fc.boolean(),
    });
    const isStable = (one: Job): boolean =>
      setJob(parseCrontab(formatCrontab(setJob(parseCrontab('X=1\n'), one).tab)), one).status === 'present';
    fc.assert(fc.property(wanted, isStable), { seed: 1 });
  });

  test.each([
    [{ cmd: 'a\n* * * * * b' }, 'one line'],
    [{ when: ['1 2', '*', '*', '*', '*'] }, 'not a time'],
    [{ when: ['daily'] }, 'not a time'],
  ])('refuses %j', (fields, message) => {
    expect(() => formatCrontab(setJob(parseCrontab(''), job(fields)).tab)).toThrow(message);
  });
});

describe('fstab', () => {
  const entry = { device: '/dev/a', name: '/a', fstype: 'ext4', opts: ['ro', 'nodev'], dump: '0', pass_num: '0' };

  test('carries any path in one field', () => {
    const path = fc.stringMatching(/^[a-z/ \t\n\\#0é]{1,8}$/);
    fc.assert(
      fc.property(path, path, (device, name) => {
        expect(parseFstabLine(formatFstabLine({ ...entry, device, name }))).toEqual({ ...entry, device, name });
      }),
      { seed: 1 },
    );
  });

  test.each([
    [['/dev/a /a/ ext4 nodev,ro # mine'], {}, 'present'],
    [['#/dev/a /a ext4 nodev,ro 0 0'], {}, 'new'],
    [['/dev/a /old ext4 defaults 0 0'], {}, 'change'],
    [['tmpfs /old tmpfs defaults 0 0'], { device: 'tmpfs', fstype: 'tmpfs' }, 'new'],
  ])('%j with %j is %s', (lines, fields, status) => {
    expect(setFstabEntry(lines, { ...entry, ...fields }, ['auto']).status).toBe(status);
  });
});

test.each([
  ['defaults,nofail,x-systemd.automount,exec', 'rw', []],
  ['size=1g,mode=0755,uid=www', 'rw,size=1048576k,mode=755,uid=33', []],
  ['ro,exec,size=2g', 'rw,noexec,size=1048576k', ['ro', 'exec', 'size=2g']],
])('of the mount options %s, %s lacks %j', (wanted, shown, missing) => {
  expect(missingOptions(wanted.split(','), shown.split(','))).toEqual(missing);
});

test('mountinfo may have optional fields and escapes', () => {
  expect(parseMountInfo('36 35 98:0 / /a\\040b rw shared:1 master:2 - ext3 /dev/root rw,x')).toMatchObject({
    name: '/a b',
    fstype: 'ext3',
    device: '/dev/root',
  });
});

describe('an authorized key', () => {
  test.each([
    ['ssh-rsa AAAA', { options: [], enc: 'ssh-rsa', key: 'AAAA', comment: '' }],
    ['ssh-rsa AAAA old ssh-dss BBBB\r', { options: [], enc: 'ssh-rsa', key: 'AAAA', comment: 'old ssh-dss BBBB' }],
    [
      'command="a, \\"ssh-rsa B\\"",no-pty sk-ssh-ed25519@openssh.com AAAA',
      {
        options: ['command="a, \\"ssh-rsa B\\""', 'no-pty'],
        enc: 'sk-ssh-ed25519@openssh.com',
        key: 'AAAA',
        comment: '',
      },
    ],
    ['# ssh-rsa AAAA', undefined],
  ])('is read from %j', (line, key) => {
    expect(parseKeyLine(line)).toEqual(key);
  });

  test.each([
    ['AAAA', { comment: 'a\nssh-rsa BBBB' }, 'one line'],
    ['AAAA', { options: ['command=a b'] }, 'double quotes'],
    ['not-base64!', {}, 'base64'],
    ['PUBLICKEY', {}, 'base64'],
  ])('is refused as %j with %j', (text, details, message) => {
    expect(() => withKeys([], [readKey(text, { enc: 'rsa', comment: '', ...details })])).toThrow(message);
  });
});

test('a known host is found by name and port, and leaves its neighbours', () => {
  const lines = ['a,b ssh-rsa AAAA', '[a]:2222 ssh-rsa BBBB', '@revoked a ssh-rsa CCCC'];
  expect(findHostKeys(lines, { name: 'A', port: 2222 })).toMatchObject([{ key: 'BBBB' }]);
  expect(withoutHost(lines, { name: 'a', port: 22 })).toEqual(['b ssh-rsa AAAA', lines[1], lines[2]]);
});

test('the hosts file keeps the lines that are not asked about', () => {
  const lines = ['# top', '::1  a  # six', '10.0.0.1 b', '10.0.0.1 c'];
  expect(addAlias(lines, '::1', 'd')).toEqual(lines.with(1, '::1\t\ta d\t\t# six'));
  expect(removeAlias(lines, '10.0.0.1', 'c')).toEqual(lines.slice(0, 3));
  expect(setAliases(lines, '10.0.0.1', 'e f')).toEqual([...lines.slice(0, 2), '10.0.0.1\t\te f']);
  expect(() => addAlias(lines, '::1', 'a\n1.1.1.1 b')).toThrow('cannot be a host name');
});

test('a kernel parameter has one path, and one setting', () => {
  expect(parameterPath('net.ipv4.conf.eth0/1.forwarding')).toBe('/proc/sys/net/ipv4/conf/eth0.1/forwarding');
  expect(parameterPath('net/ipv4/conf/eth0.1/forwarding')).toBe('/proc/sys/net/ipv4/conf/eth0.1/forwarding');
  expect(() => parameterPath('net/../../../etc/passwd')).toThrow('not the name');
  expect(withSetting(['a.b=1\t2'], 'a.b', '1 2')).toBeUndefined();
  expect(withSetting(['#a.b=1', 'a.b=1'], 'a.b', '2')).toEqual(['#a.b=1', 'a.b = 2']);
});

test("locale.gen's entry is enabled, and not the example above it", () => {
  expect(
    enableInLocaleGen(['#  en_US.UTF-8 UTF-8', '# en_US ISO-8859-1', '# en_US.UTF-8 UTF-8'], 'en_US.utf8')?.slice(1),
  ).toEqual(['# en_US ISO-8859-1', 'en_US.UTF-8 UTF-8']);
});

test('modules.dep names kernel modules, compressed or not', () => {
  expect(parseIndex(['kernel/a/snd-hda.ko.zst: kernel/b.ko.zst', 'kernel/c.ko'])).toEqual(['snd_hda', 'c']);
});

test.each([
  [
    { jump: 'DNAT', 'to-destination': '10.0.0.1', dports: [1, 2], proto: 'tcp' },
    '-p|tcp|-m|multiport|--dports|1,2|--jump|DNAT|--to-destination|10.0.0.1',
  ],
  [{ 'tcp-flags': 'SYN,ACK SYN', if: 'not lo', syn: true }, '!|-i|lo|--tcp-flags|SYN,ACK|SYN|--syn'],
  [
    { comment: '! a b', 'match-set': ['a src', '!b dst'] },
    '-m|set|--match-set|a|src|-m|set|!|--match-set|b|dst|-m|comment|--comment|! a b',
  ],
])('the iptables rule %j', (keywords, words) => {
  expect(ruleWords(dict(keywords)).join('|')).toBe(words);
});
