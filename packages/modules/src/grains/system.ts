import { tuple } from '@salt-ts/core/internal';
import { hostname, machine, release, type, version } from 'node:os';
import { basename } from 'node:path';
import type { SystemFiles } from '../host/system-files.js';
import type { GrainSet } from './types.js';

/** Debian's name for each of Node's architectures that it spells otherwise. */
const DEBIAN_ARCHITECTURES: Partial<Record<string, string>> = {
  x64: 'amd64',
  ia32: 'i386',
  arm: 'armhf',
  ppc64: 'ppc64el',
};

/** The kernel, the init system and what else belongs to the running system. */
export function systemGrains(files: SystemFiles, osFamily: string): GrainSet {
  const has = (program: string): boolean =>
    ['/usr/bin', '/usr/sbin', '/bin', '/sbin'].some((folder) => files.exists(`${folder}/${program}`));
  return {
    kernel: type(),
    nodename: hostname(),
    kernelrelease: release(),
    kernelversion: version(),
    kernelparams: kernelParameters(files.text('/proc/cmdline') ?? ''),
    cpuarch: machine(),
    osarch: osFamily === 'Debian' ? (DEBIAN_ARCHITECTURES[process.arch] ?? process.arch) : machine(),
    machine_id: files.text('/etc/machine-id') ?? files.text('/var/lib/dbus/machine-id'),
    init: initSystem(files),
    systemd: has('systemctl') ? systemdGrain(files) : undefined,
    selinux: has('selinuxenabled') ? selinuxGrain(files) : undefined,
    transactional: has('transactional-update'),
    zfs_support: files.exists('/sys/module/zfs'),
    zfs_feature_flags: files.exists('/sys/module/zfs/features.pool'),
    ps: 'ps -efHww',
  };
}

function kernelParameters(line: string): GrainSet[string] {
  return Array.from(line.matchAll(/(?:[^\s"]|"[^"]*")+/g), ([word]) => {
    const [name = '', ...values] = word.replaceAll('"', '').split('=');
    // Salt gives no value to a parameter with a second `=`, such as `root=UUID=...`.
    return tuple([name, values.length === 1 ? values.join('') : null]);
  });
}

function initSystem(files: SystemFiles): string {
  if (files.exists('/run/systemd/system')) return 'systemd';
  const words = (files.text('/proc/1/cmdline') ?? '').split(/[\0\s]+/);
  const programs = words.map((word) => basename(word));
  if (programs[0] === 'init') {
    const binary = files.bytes(words[0]?.startsWith('/') ? words[0] : '/sbin/init')?.toString('latin1') ?? '';
    return /upstart|sysvinit|systemd/i.exec(binary)?.[0].toLowerCase() ?? 'unknown';
  }
  if (programs.includes('my_init')) return 'runit';
  return ['supervisord', 'dumb-init', 'tini', 'runit'].find((name) => programs.includes(name)) ?? 'unknown';
}

/** What `systemctl --version` prints is in the name and the strings of systemd's library, which is quicker to read. */
function systemdGrain(files: SystemFiles): GrainSet | undefined {
  const folders = ['/usr/lib64', `/usr/lib/${machine()}-linux-gnu`, '/usr/lib', '/lib'].map((lib) => `${lib}/systemd`);
  for (const folder of folders) {
    const library = files.list(folder).find((name) => name.startsWith('libsystemd-shared-'));
    if (library === undefined) continue;
    const features = files.findString(`${folder}/${library}`, ['+PAM ', '-PAM ']) ?? '';
    return { version: /\d+/.exec(library)?.[0], features };
  }
  return undefined;
}

function selinuxGrain(files: SystemFiles): GrainSet {
  const enforce = files.text('/sys/fs/selinux/enforce');
  if (enforce === undefined) return { enabled: false, enforced: 'Disabled' };
  return { enabled: true, enforced: enforce === '1' ? 'Enforcing' : 'Permissive' };
}
