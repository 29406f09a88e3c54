import type { SystemFiles } from '../host/system-files.js';
import type { GrainSet } from './types.js';

/** What the firmware's vendor and product say. The first match counts. */
const HYPERVISORS: readonly (readonly [firmware: RegExp, virtual: string, subtype?: string])[] = [
  [/Amazon EC2(?!.*\.metal)/, 'Nitro', 'Amazon EC2'],
  [/VMware/, 'VMware'],
  [/VirtualBox|innotek/, 'VirtualBox'],
  [/Microsoft.*Virtual Machine/, 'VirtualPC'],
  [/Parallels/, 'Parallels'],
  [/Xen/, 'xen', 'Xen HVM DomU'],
  [/BHYVE/, 'bhyve'],
  [/KVM|OpenStack|Google|DigitalOcean|oVirt|RHEV|Alibaba Cloud/, 'kvm'],
];

const CONTAINERS: readonly (readonly [sign: RegExp, subtype: string])[] = [
  [/podman|libpod/, 'Podman'],
  [/docker/, 'Docker'],
  [/lxc/, 'LXC'],
];

/** `virtual` and `virtual_subtype`. A container counts before the machine that it runs on. */
export function virtualGrains(files: SystemFiles, cpuFlags: readonly string[]): GrainSet {
  const [virtual, subtype] = containerOf(files) ?? hypervisorOf(files, cpuFlags);
  return { virtual, virtual_subtype: subtype };
}

function containerOf(files: SystemFiles): [virtual: string, subtype?: string | undefined] | undefined {
  const declared =
    files.text('/run/systemd/container') ?? /(?:^|\0)container=([^\0]*)/.exec(files.text('/proc/1/environ') ?? '')?.[1];
  if (declared === 'systemd-nspawn') return [declared];
  if (files.exists('/proc/vz/veinfo')) return [files.exists('/proc/vz/version') ? 'openvzhn' : 'openvzve'];
  const signs = [
    declared,
    files.exists('/run/.containerenv') && 'podman',
    files.exists('/.dockerenv') && 'docker',
    files.text('/proc/1/cgroup'),
  ].join(' ');
  const subtype = CONTAINERS.find(([sign]) => sign.test(signs))?.[1];
  return subtype || declared || signs.includes('kubepods') ? ['container', subtype] : undefined;
}

function hypervisorOf(
  files: SystemFiles,
  cpuFlags: readonly string[],
): [virtual: string, subtype?: string | undefined] {
  const firmware = ['sys_vendor', 'product_name'].map((file) => files.text(`/sys/class/dmi/id/${file}`)).join(' ');
  const [, virtual, subtype] = HYPERVISORS.find(([pattern]) => pattern.test(firmware)) ?? [];
  if (virtual) return [virtual, subtype];
  if (files.text('/sys/hypervisor/type') === 'xen') {
    return ['xen', files.text('/proc/xen/capabilities')?.includes('control_d') ? 'Xen Dom0' : 'Xen PV DomU'];
  }
  if (files.text('/sys/devices/system/clocksource/clocksource0/available_clocksource')?.includes('kvm')) return ['kvm'];
  if (/QEMU|Bochs/.test(firmware)) return ['qemu'];
  return [cpuFlags.includes('hypervisor') ? 'virtual' : 'physical'];
}
