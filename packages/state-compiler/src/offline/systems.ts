import { dict, type Dict, SALT_VERSION, str } from '@salt-ts/core/internal';
import type { MinionSettings } from './types.js';

const DEBIAN = {
  os: 'Debian',
  os_family: 'Debian',
  osfullname: 'Debian GNU/Linux',
  osfinger: 'Debian-12',
  oscodename: 'bookworm',
  osrelease: '12',
  osmajorrelease: 12,
  osrelease_info: [12],
  osarch: 'amd64',
  kernelrelease: '6.1.0-28-amd64',
  lsb_distrib_id: 'Debian GNU/Linux',
  lsb_distrib_release: '12',
  lsb_distrib_codename: 'bookworm',
};

const RED_HAT = {
  os: 'Rocky',
  os_family: 'RedHat',
  osfullname: 'Rocky Linux',
  osfinger: 'Rocky Linux-9',
  oscodename: 'Blue Onyx',
  osrelease: '9.4',
  osmajorrelease: 9,
  osrelease_info: [9, 4],
  osarch: 'x86_64',
  kernelrelease: '5.14.0-427.el9.x86_64',
  lsb_distrib_id: 'Rocky Linux',
  lsb_distrib_release: '9.4',
  lsb_distrib_codename: 'Blue Onyx',
  selinux: { enabled: true, enforced: 'Enforcing' },
};

const UBUNTU = {
  ...DEBIAN,
  os: 'Ubuntu',
  osfullname: 'Ubuntu',
  oscodename: 'noble',
  osrelease: '24.04',
  kernelrelease: '6.8.0-45-generic',
  lsb_distrib_id: 'Ubuntu',
};

const RED_HAT_SYSTEMS = ['RedHat', 'Rocky', 'AlmaLinux', 'CentOS', 'CentOS Stream', 'Fedora', 'Amazon', 'OEL'];

const OWN_FAMILIES = ['Alpine', 'Arch', 'FreeBSD', 'Gentoo', 'MacOS', 'OpenBSD', 'Windows'];

/** Addresses are from the ranges kept for documentation. */
function machine(id: string): Dict {
  const [host = id, ...labels] = id.split('.');
  const domain = labels.join('.') || 'example.com';
  const [v4, v6] = ['192.0.2.10', '2001:db8::10'];
  return dict({
    id,
    host,
    nodename: host,
    localhost: host,
    domain,
    fqdn: `${host}.${domain}`,
    fqdns: [],
    master: 'salt',
    kernel: 'Linux',
    kernelversion: '#1 SMP',
    kernelparams: [],
    init: 'systemd',
    virtual: 'kvm',
    cpuarch: 'x86_64',
    cpu_model: 'Virtual CPU',
    cpu_flags: ['aes', 'sse2'],
    num_cpus: 4,
    num_gpus: 0,
    gpus: [],
    mem_total: 8192,
    swap_total: 0,
    disks: ['vda'],
    ssds: [],
    efi: false,
    'efi-secure-boot': false,
    manufacturer: 'QEMU',
    productname: 'Standard PC',
    serialnumber: '',
    biosversion: '1.16',
    machine_id: '0123456789abcdef0123456789abcdef',
    uuid: '01234567-89ab-cdef-0123-456789abcdef',
    server_id: 123_456_789,
    uid: 0,
    gid: 0,
    username: 'root',
    groupname: 'root',
    pid: 1000,
    shell: '/bin/sh',
    ipv4: ['127.0.0.1', v4],
    ipv6: ['::1', v6],
    fqdn_ip4: [v4],
    fqdn_ip6: [v6],
    ip4_gw: '192.0.2.1',
    ip6_gw: false,
    ip_gw: true,
    transactional: false,
    zfs_support: false,
    ip_interfaces: { lo: ['127.0.0.1', '::1'], eth0: [v4, v6] },
    ip4_interfaces: { lo: ['127.0.0.1'], eth0: [v4] },
    ip6_interfaces: { lo: ['::1'], eth0: [v6] },
    hwaddr_interfaces: { lo: '00:00:00:00:00:00', eth0: '00:00:5e:00:53:10' },
    dns: {
      nameservers: ['192.0.2.1'],
      ip4_nameservers: ['192.0.2.1'],
      ip6_nameservers: [],
      search: [domain],
      domain,
      options: [],
      sortlist: [],
    },
    systemd: { version: '252', features: '' },
    locale_info: { defaultlanguage: 'en_US', defaultencoding: 'UTF-8', detectedencoding: 'utf-8', timezone: 'UTC' },
    path: '/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin',
    systempath: ['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin'],
    pythonexecutable: '/usr/bin/python3',
    pythonversion: [3, 11, 0, 'final', 0],
    pythonpath: [],
    cwd: '/',
    saltversion: SALT_VERSION,
    saltversioninfo: SALT_VERSION.split('.').map(Number),
    saltpath: '/opt/saltstack/salt',
    package: 'onedir',
    zmqversion: '4.3.5',
  });
}

/** The grains of the built-in system nearest to `given`, with `given` over them. */
export function completeGrains(id: string, given: Dict = new Map()): Dict {
  const kind = str(given.get('os_family') ?? given.get('os') ?? 'Debian');
  const system = dict(given.get('os') === 'Ubuntu' ? UBUNTU : RED_HAT_SYSTEMS.includes(kind) ? RED_HAT : DEBIAN);
  if (OWN_FAMILIES.includes(kind)) system.set('os_family', kind);
  // Maps look at `osfinger` too, so a grain that follows from a given one must not name another system.
  const family = given.get('os_family');
  const os = given.get('os') ?? (family === 'Debian' || family === 'RedHat' ? undefined : family);
  if (os !== undefined && os !== system.get('os')) system.set('os', os).set('osfullname', os).set('lsb_distrib_id', os);
  const release = str(given.get('osrelease') ?? given.get('osmajorrelease') ?? system.get('osrelease') ?? '');
  const parts = release.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  const name = str(system.get(system.get('os') === 'Debian' ? 'os' : 'osfullname') ?? '');
  system.set('osrelease', release).set('lsb_distrib_release', release).set('osrelease_info', parts);
  system.set('osmajorrelease', parts[0] ?? 0).set('osfinger', `${name}-${name === 'Ubuntu' ? release : parts[0]}`);
  system.set('lsb_distrib_codename', given.get('oscodename') ?? system.get('oscodename') ?? '');
  return new Map([...machine(id), ...system, ...given]);
}

export function builtInMinions(): MinionSettings[] {
  return [
    { id: 'debian', grains: completeGrains('debian') },
    { id: 'redhat', grains: completeGrains('redhat', dict({ os_family: 'RedHat' })) },
  ];
}
