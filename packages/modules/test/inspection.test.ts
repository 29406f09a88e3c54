import { toPlain } from '@salt-ts/core/internal';
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { totalmem, userInfo } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { serve } from '../../../test/support/serve.js';
import { findProgram } from '../src/host/run.js';
import { parseBlkid } from '../src/inspection/disk.js';
import { momentOf } from '../src/inspection/system.js';
import { renameInHosts } from '../src/network/rename-host.js';
import { call } from './call.js';

test.each<[string, unknown[], unknown]>([
  ['network.calc_net', ['172.17.0.5', '255.255.255.240'], '172.17.0.0/28'],
  ['network.calc_net', ['2a02:f6e:a000:80:84d8:8332:7866:4e07/64'], '2a02:f6e:a000:80::/64'],
  [
    'network.convert_cidr',
    ['172.31.9.9/16'],
    { network: '172.31.0.0', netmask: '255.255.0.0', broadcast: '172.31.255.255' },
  ],
  ['network.ip_in_subnet', ['10.0.0.5', '10.0.0.0/29'], true],
  ['network.ip_in_subnet', ['10.0.0.5', '10.0.0.1/8'], false],
  ['network.iphexval', ['10.0.0.1'], '0A000001'],
  ['network.interface_ip', ['lo'], '127.0.0.1'],
  ['network.interface_ip', ['no-such'], expect.stringMatching(/^Interface "no-such"/)],
  [
    'network.interface',
    ['lo'],
    expect.arrayContaining([{ address: '127.0.0.1', netmask: '255.0.0.0', broadcast: null, label: 'lo' }]),
  ],
  ['network.ip_addrs', ['l*', true, '127.0.0.1/32'], ['127.0.0.1']],
  ['network.ip_addrs', [null, false, '127.0.0.0/8'], []],
  ['network.ip_networks', ['lo', true], expect.arrayContaining(['127.0.0.0/8'])],
  [
    'disk.usage',
    [],
    expect.objectContaining({ '/dev': expect.objectContaining({ '1K-blocks': expect.stringMatching(/^\d+$/) }) }),
  ],
  ['disk.get_fstype_from_path', ['/proc/no/such'], 'proc'],
  ['status.time', ['%Y'], expect.stringMatching(/^\d{4}$/)],
  ['status.custom', [], { MemTotal: { value: String(totalmem() / 1024), unit: 'kB' }, Nonsense: 'UNKNOWN' }],
  [
    'status.netdev',
    [],
    expect.objectContaining({ lo: expect.objectContaining({ iface: 'lo', tx_packets: expect.any(Number) }) }),
  ],
  ['test.provider', ['pkg'], 'zypperpkg'],
  ['test.provider', ['no-such'], ''],
  ['ps.total_physical_memory', [], totalmem()],
  ['ps.network_io_counters', ['no-such'], false],
  ['ps.proc_info', [process.pid, ['ppid', 'username']], { ppid: process.ppid, username: userInfo().username }],
])('%s %j', async (name, args, expected) => {
  expect(await call(name, args)).toEqual(expected);
});

test('finds and signals a process of our own', async () => {
  const mark = randomUUID();
  const child = spawn(process.execPath, ['-e', 'console.log(); setTimeout(() => {}, 60000)', mark]);
  onTestFinished(() => void child.kill());
  await once(child.stdout, 'data');
  expect(await call('ps.pgrep', [mark])).toBeNull();
  expect(await call('ps.pgrep', [mark], { full: true })).toEqual([child.pid]);
  expect(await call('status.pid', [`${mark}$`])).toBe(String(child.pid));
  const exit = once(child, 'exit');
  expect(await call('ps.kill_pid', [child.pid, 2])).toBe(true);
  expect(await exit).toEqual([null, 'SIGINT']);
});

test('system.reboot hands its time to shutdown, and refuses a flag', async () => {
  const at = folder();
  const stub = at('shutdown');
  writeFileSync(stub, '#!/bin/sh\necho "$@"\n', { mode: 0o755 });
  vi.stubEnv('PATH', at());
  onTestFinished(() => void vi.unstubAllEnvs());
  // The real program must never be reached.
  expect(findProgram('shutdown')).toBe(stub);
  expect(await call('system.reboot', [5])).toBe('-r 5');
  await expect(call('system.shutdown', ['--force'])).rejects.toThrow('dash');
});

test('works out the moment to set the clock to', () => {
  const now = new Date('2024-01-31T23:00:00Z');
  expect(momentOf({ hours: 1, utc_offset: '530' }, now)).toEqual(new Date('2024-01-31T20:00:00Z'));
  expect(() => momentOf({ months: 2, utc_offset: '0' }, now)).toThrow('no such time');
});

test('renames a host in /etc/hosts, and nothing else', () => {
  const hosts = '127.0.0.1\tlocalhost\n10.0.0.1  a.test a ab # a\n';
  expect(renameInHosts(hosts, 'a.test', 'b.lan')).toBe('127.0.0.1\tlocalhost\n10.0.0.1  b.lan b ab # a\n');
  expect(renameInHosts(hosts, 'localhost', 'b')).toBe(hosts);
});

test("reads blkid's output", () => {
  expect(toPlain(parseBlkid('/dev/sda1: LABEL="my \\"disk\\"" TYPE="ext4"\n'))).toEqual({
    '/dev/sda1': { LABEL: 'my "disk"', TYPE: 'ext4' },
  });
});

test('network.connect and network.netstat see a listening port', async () => {
  const port = await serve(createServer());
  expect(await call('network.connect', ['127.0.0.1', port])).toMatchObject({ result: true });
  expect(await call('network.netstat')).toContainEqual(
    expect.objectContaining({
      'local-address': `127.0.0.1:${port}`,
      state: 'LISTEN',
      program: expect.stringMatching(`^${process.pid}/`),
    }),
  );
});

test('dnsutil.A asks the given name server', async () => {
  const server = createSocket('udp4').on('message', (query, { port }) => {
    const question = query.subarray(12, query.indexOf(0, 12) + 5);
    const head = Buffer.from('81800001000100000000', 'hex');
    const answer = Buffer.from('c00c000100010000003c00040a010203', 'hex');
    server.send([query.subarray(0, 2), head, question, answer], port, '127.0.0.1');
  });
  onTestFinished(() => void server.close());
  await once(server.bind(0, '127.0.0.1'), 'listening');
  expect(await call('dnsutil.A', ['web.test', `127.0.0.1:${server.address().port}`])).toEqual(['10.1.2.3']);
});
