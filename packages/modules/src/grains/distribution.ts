import { tuple } from '@salt-ts/core/internal';
import type { SystemFiles } from '../host/system-files.js';
import type { GrainSet } from './types.js';

/** Distributions whose `os` grain is not their own name less "Linux". */
const OS_NAMES: readonly (readonly [fullName: RegExp, os: string])[] = [
  [/^Red Hat Enterprise/i, 'RedHat'],
  [/^(?:Oracle Linux Server|Enterprise Linux)/i, 'OEL'],
  [/^Amazon Linux/i, 'Amazon'],
  [/^Alibaba Cloud/i, 'Alinux'],
  [/^Scientific/i, 'ScientificLinux'],
  [/^Fedora Remix/i, 'Fedora'],
  [/^SLES$/i, 'SUSE'],
  [/^Linux ?Mint/i, 'Mint'],
  [/^Pop/, 'Pop'],
  [/^Gentoo/i, 'Gentoo'],
  [/^Void/i, 'Void'],
  [/^Astra Linux \(Orel/, 'AstraLinuxCE'],
  [/^Astra Linux \(Smolensk/, 'AstraLinuxSE'],
];

/** Any other distribution is a family of its own. */
const FAMILIES: Readonly<Record<string, string>> = {
  Debian:
    'Ubuntu,Mint,Pop,Raspbian,Devuan,Kali,Trisquel,Linaro,elementary,elementary OS,Univention,antiX,Parrot OS,' +
    'KDE neon,Cumulus,Deepin,TurnKey,AstraLinuxCE,AstraLinuxSE,Mendel,OSMC',
  RedHat:
    'Fedora,CentOS,CentOS Stream,Rocky,AlmaLinux,OEL,Amazon,Alinux,CloudLinux,ScientificLinux,XCP-ng,XenServer,' +
    'Sangoma,VMware Photon OS,ALT',
  Suse: 'SUSE,SLED,SLES_SAP,openSUSE,openSUSE Leap,openSUSE Tumbleweed',
  Arch: 'Arch ARM,Manjaro,Manjaro ARM,EndeavourOS',
  Gentoo: 'Funtoo',
};

type Settings = Partial<Record<string, string>>;

/** The grains that name the distribution and its release. */
export function distributionGrains(files: SystemFiles): GrainSet & { os_family: string } {
  const release = readSettings(files.text('/etc/os-release') ?? files.text('/usr/lib/os-release'));
  const lsbFile = readSettings(files.text('/etc/lsb-release'));
  const hasLsb = lsbFile['DISTRIB_ID'] !== undefined;
  const lsb = hasLsb ? lsbFile : lsbFromOsRelease(release);
  const name = release['NAME'] ?? lsb['DISTRIB_ID'] ?? 'Linux';
  const isSuse = !hasLsb && /:(?:open)?suse:/.test(release['CPE_NAME'] ?? '');
  const os = isSuse ? 'SUSE' : osOf(name);
  const osfullname = isSuse && name === 'openSUSE Leap' ? 'Leap' : name;

  const bracketed = /\(([^)]+)\)/.exec(release['VERSION'] ?? '')?.[1];
  let codename = lsb['DISTRIB_CODENAME'];
  if (os === 'Rocky' || os === 'AlmaLinux') codename = /\(([^)]+)\)/.exec(codename ?? '')?.[1] ?? codename;
  // These two give only the major release in os-release.
  const isOldCentos = /CentOS Linux [78]/.test(codename ?? '');
  const version = isOldCentos ? undefined : lsb['DISTRIB_RELEASE'];
  const osrelease = version ?? releaseFromOwnFile(files) ?? release['VERSION_ID'] ?? '';
  return {
    os,
    os_family: Object.entries(FAMILIES).find(([, members]) => members.split(',').includes(os))?.[0] ?? os,
    oscodename: codename && !codename.includes('Red Hat') ? codename : (release['VERSION_CODENAME'] ?? bracketed ?? ''),
    osfullname,
    lsb_distrib_id: lsb['DISTRIB_ID'],
    lsb_distrib_release: version,
    lsb_distrib_codename: codename,
    lsb_distrib_description: lsb['DISTRIB_DESCRIPTION'],
    osrelease,
    ...(osrelease === '' ? {} : releaseGrains(os, osfullname, osrelease)),
  };
}

function readSettings(text = ''): Settings {
  const lines = text.matchAll(/^([A-Z_]+)=(["']?)(.*?)\2[ \t]*$/gm);
  return Object.fromEntries(Array.from(lines, ([, key, , value = '']) => [key, value.replace(/\\(["'$`\\])/g, '$1')]));
}

function lsbFromOsRelease(release: Settings): Settings {
  const opensuseVersion = /^cpe:\/o:opensuse:[^:]*:([^:]+)/.exec(release['CPE_NAME'] ?? '')?.[1];
  return {
    DISTRIB_ID: release['NAME'],
    DISTRIB_RELEASE: opensuseVersion ?? release['VERSION_ID'],
    DISTRIB_CODENAME: release['VERSION_CODENAME'] ?? release['PRETTY_NAME'],
  };
}

function osOf(fullName: string): string {
  return (
    OS_NAMES.find(([pattern]) => pattern.test(fullName))?.[1] ?? fullName.replace(/\W(?:GNU\/)?Linux/gi, '').trim()
  );
}

function releaseFromOwnFile(files: SystemFiles): string | undefined {
  const text = files.text('/etc/centos-release') ?? files.text('/etc/redhat-release') ?? '';
  return /\d+(?:\.\d+)*/.exec(text)?.[0] ?? files.text('/etc/debian_version');
}

function releaseGrains(os: string, osfullname: string, osrelease: string): GrainSet {
  const parts = osrelease.split('.').map((part) => (/^\d+$/.test(part) ? Number(part) : part));
  const [major] = parts;
  const name = os === 'Debian' || os === 'Raspbian' ? os : osfullname;
  return {
    osrelease_info: tuple(parts),
    osmajorrelease: typeof major === 'number' ? major : undefined,
    osfinger: `${name}-${os === 'Ubuntu' || os === 'Pop' ? osrelease : major}`,
  };
}
