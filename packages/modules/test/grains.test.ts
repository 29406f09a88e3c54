import { dict, loggerFrom, toPlain } from '@salt-ts/core/internal';
import { hostname, release } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { distributionGrains } from '../src/grains/distribution.js';
import { hardwareGrains } from '../src/grains/hardware.js';
import { collectGrains } from '../src/grains/index.js';
import { virtualGrains } from '../src/grains/virtual.js';
import { SystemFiles } from '../src/host/system-files.js';
import { readResolverSettings, resolveOwnName } from '../src/network/own-name.js';

/** The files of a host that has only these, in the folder `under`. */
function hostWith(files: Record<string, string>, under = '') {
  const at = folder(Object.fromEntries(Object.entries(files).map(([name, text]) => [join(under, name), text])));
  return new SystemFiles(at());
}

const RELEASE_GRAINS = ['os', 'os_family', 'osfullname', 'osrelease', 'oscodename', 'osfinger', 'osmajorrelease'];

// The answers are Salt 3007.8's for the same files.
test.each<[string, Record<string, string>, unknown[]]>([
  [
    'Debian 12',
    {
      'os-release':
        'PRETTY_NAME="Debian GNU/Linux 12 (bookworm)"\nNAME="Debian GNU/Linux"\nVERSION_ID="12"\nVERSION_CODENAME=bookworm\nID=debian',
    },
    ['Debian', 'Debian', 'Debian GNU/Linux', '12', 'bookworm', 'Debian-12', 12],
  ],
  [
    'Ubuntu 22.04',
    {
      'os-release': 'NAME="Ubuntu"\nVERSION_ID="22.04"\nVERSION_CODENAME=jammy\nID=ubuntu',
      'lsb-release': 'DISTRIB_ID=Ubuntu\nDISTRIB_RELEASE=22.04\nDISTRIB_CODENAME=jammy',
    },
    ['Ubuntu', 'Debian', 'Ubuntu', '22.04', 'jammy', 'Ubuntu-22.04', 22],
  ],
  [
    'Mint',
    {
      'os-release': 'NAME="Linux Mint"\nVERSION_ID="21.3"\nID=linuxmint',
      'lsb-release': 'DISTRIB_ID=LinuxMint\nDISTRIB_RELEASE=21.3\nDISTRIB_CODENAME=virginia',
    },
    ['Mint', 'Debian', 'Linux Mint', '21.3', 'virginia', 'Linux Mint-21', 21],
  ],
  [
    'Rocky 9',
    { 'os-release': 'NAME="Rocky Linux"\nVERSION_ID="9.3"\nID=rocky\nPRETTY_NAME="Rocky Linux 9.3 (Blue Onyx)"' },
    ['Rocky', 'RedHat', 'Rocky Linux', '9.3', 'Blue Onyx', 'Rocky Linux-9', 9],
  ],
  [
    'RHEL 9',
    {
      'os-release':
        'NAME="Red Hat Enterprise Linux"\nVERSION="9.4 (Plow)"\nVERSION_ID="9.4"\nID=rhel\nPRETTY_NAME="Red Hat Enterprise Linux 9.4 (Plow)"',
    },
    ['RedHat', 'RedHat', 'Red Hat Enterprise Linux', '9.4', 'Plow', 'Red Hat Enterprise Linux-9', 9],
  ],
  [
    'CentOS 7',
    {
      'os-release': 'NAME="CentOS Linux"\nVERSION_ID="7"\nID=centos\nPRETTY_NAME="CentOS Linux 7 (Core)"',
      'centos-release': 'CentOS Linux release 7.9.2009 (Core)',
    },
    ['CentOS', 'RedHat', 'CentOS Linux', '7.9.2009', 'CentOS Linux 7 (Core)', 'CentOS Linux-7', 7],
  ],
  [
    'CentOS Stream',
    { 'os-release': 'NAME="CentOS Stream"\nVERSION_ID="9"\nID=centos\nPRETTY_NAME="CentOS Stream 9"' },
    ['CentOS Stream', 'RedHat', 'CentOS Stream', '9', 'CentOS Stream 9', 'CentOS Stream-9', 9],
  ],
  [
    'Fedora',
    {
      'os-release': 'NAME="Fedora Linux"\nVERSION="40 (Server Edition)"\nVERSION_ID=40\nVERSION_CODENAME=""\nID=fedora',
    },
    ['Fedora', 'RedHat', 'Fedora Linux', '40', '', 'Fedora Linux-40', 40],
  ],
  [
    'Amazon',
    { 'os-release': 'NAME="Amazon Linux"\nVERSION_ID="2023"\nID=amzn\nPRETTY_NAME="Amazon Linux 2023"' },
    ['Amazon', 'RedHat', 'Amazon Linux', '2023', 'Amazon Linux 2023', 'Amazon Linux-2023', 2023],
  ],
  [
    'Oracle',
    { 'os-release': 'NAME="Oracle Linux Server"\nVERSION_ID="8.9"\nID=ol\nPRETTY_NAME="Oracle Linux Server 8.9"' },
    ['OEL', 'RedHat', 'Oracle Linux Server', '8.9', 'Oracle Linux Server 8.9', 'Oracle Linux Server-8', 8],
  ],
  [
    'Leap',
    {
      'os-release':
        'NAME="openSUSE Leap"\nVERSION_ID="15.5"\nID=opensuse-leap\nPRETTY_NAME="openSUSE Leap 15.5"\nCPE_NAME="cpe:/o:opensuse:leap:15.5"',
    },
    ['SUSE', 'Suse', 'Leap', '15.5', 'openSUSE Leap 15.5', 'Leap-15', 15],
  ],
  [
    'SLES',
    {
      'os-release':
        'NAME="SLES"\nVERSION_ID="15.5"\nID=sles\nPRETTY_NAME="SUSE Linux Enterprise Server 15 SP5"\nCPE_NAME="cpe:/o:suse:sles:15:sp5"',
    },
    ['SUSE', 'Suse', 'SLES', '15.5', 'SUSE Linux Enterprise Server 15 SP5', 'SLES-15', 15],
  ],
  [
    'Arch',
    { 'os-release': 'NAME="Arch Linux"\nPRETTY_NAME="Arch Linux"\nID=arch' },
    ['Arch', 'Arch', 'Arch Linux', '', 'Arch Linux', null, null],
  ],
  [
    'Alpine',
    { 'os-release': 'NAME="Alpine Linux"\nID=alpine\nVERSION_ID=3.19.1\nPRETTY_NAME="Alpine Linux v3.19"' },
    ['Alpine', 'Alpine', 'Alpine Linux', '3.19.1', 'Alpine Linux v3.19', 'Alpine Linux-3', 3],
  ],
])('recognises %s', (_, files, expected) => {
  const grains = distributionGrains(hostWith(files, 'etc'));
  expect(RELEASE_GRAINS.map((name) => grains[name] ?? null)).toEqual(expected);
});

test.each<[Record<string, string>, string, string?]>([
  [{}, 'physical'],
  [{ 'sys/class/dmi/id/sys_vendor': 'VMware, Inc.' }, 'VMware'],
  [{ 'sys/class/dmi/id/sys_vendor': 'Amazon EC2' }, 'Nitro', 'Amazon EC2'],
  [{ 'sys/class/dmi/id/sys_vendor': 'Amazon EC2', 'sys/class/dmi/id/product_name': 'm5.metal' }, 'physical'],
  [{ 'sys/class/dmi/id/product_name': 'KVM', '.dockerenv': '' }, 'container', 'Docker'],
  [{ 'proc/1/environ': 'A=1\0container=lxc\0' }, 'container', 'LXC'],
])('a host with %j is %s', (files, virtual, subtype) => {
  expect(virtualGrains(hostWith(files), [])).toEqual({ virtual, virtual_subtype: subtype });
});

test('reads the processors, the memory and the display adapters', () => {
  const files = hostWith({
    'proc/cpuinfo': 'processor\t: 0\nFeatures\t: fp asimd\n\nprocessor\t: 1\nFeatures\t: fp asimd\n',
    'proc/meminfo': 'MemTotal:  2097200 kB\n',
    'proc/bus/pci/devices': '0010\t10de1eb8\t0\n0018\t80861234\t0\n',
    'sys/bus/pci/devices/0000:00:02.0/class': '0x030200\n',
    'sys/bus/pci/devices/0000:00:03.0/class': '0x020000\n',
  });
  expect(hardwareGrains(files)).toMatchObject({
    num_cpus: 2,
    cpu_model: 'Unknown',
    cpu_flags: ['fp', 'asimd'],
    mem_total: 2048,
    swap_total: 0,
    gpus: [{ vendor: 'nvidia' }],
  });
});

test('takes the canonical name from /etc/hosts, and the resolver from resolv.conf', async () => {
  const hosts = '# 10.9.9.9 old web1\n10.0.0.5 web1.example.test web1 # main\nfd00::5 web1.example.test\n';
  const resolver = 'nameserver 127.0.0.1 ; local\nnameserver nonsense\nsearch a.test b.test\n';
  const files = hostWith({ hosts, 'resolv.conf': resolver }, 'etc');
  expect(await resolveOwnName(files, 'web1')).toEqual({
    fqdn: 'web1.example.test',
    addresses: ['10.0.0.5', 'fd00::5'],
  });
  expect(readResolverSettings(files)).toMatchObject({
    nameservers: ['127.0.0.1'],
    search: ['a.test', 'b.test'],
    domain: '',
  });
});

async function collect(staticGrains: string, options: object, warnings: string[] = []) {
  const opts = dict({
    id: 'm1',
    master: '127.0.0.1',
    conf_file: folder({ grains: staticGrains })('minion'),
    ...options,
  });
  return toPlain(
    await collectGrains(
      opts,
      loggerFrom((_, message) => warnings.push(message)),
    ),
  );
}

test('the config overrides the static file, which overrides what is detected', async () => {
  const grains = await collect('\ufeffos: Home\r\nboth: {a: 1}\r\n', { grains: { both: { b: 2 } } });
  expect(grains).toMatchObject({
    os: 'Home',
    id: 'm1',
    server_id: 890885657,
    kernelrelease: release(),
    nodename: hostname(),
  });
  expect(grains).toHaveProperty('both', { b: 2 });
  expect(grains).toHaveProperty('ipv4', expect.arrayContaining(['127.0.0.1']));
});

test('grains_deep_merge and grains_blacklist apply', async () => {
  const grains = await collect('both: {a: 1}', {
    grains: { both: { b: 2 } },
    grains_deep_merge: true,
    grains_blacklist: ['*_gw', 'cpu.*'],
  });
  expect(grains).toHaveProperty('both', { a: 1, b: 2 });
  expect(Object.keys(grains!).filter((name) => /_gw$|^cpu/.test(name))).toEqual([]);
});

test('a broken static file is skipped, with a warning that names the line', async () => {
  const warnings: string[] = [];
  expect(await collect('a: 1\na: 2\n', {}, warnings)).not.toHaveProperty('a');
  expect(warnings).toEqual([expect.stringContaining('grains:2:1')]);
});
