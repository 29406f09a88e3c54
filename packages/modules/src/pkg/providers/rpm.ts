import { splitLines } from '../../host/line-file.js';
import { groupVersions, matchPairs, type PackageManager } from '../manager.js';
import { compareRpm } from '../versions.js';
import { runTool } from './tool.js';

const VERSION_FORMAT = '%{EPOCHNUM}:%{VERSION}-%{RELEASE}';
const DATABASE_FILES = ['rpmdb.sqlite', 'rpmdb.sqlite-wal', 'Packages', 'Packages.db'];
const DESCRIBED = {
  version: 'VERSION',
  release: 'RELEASE',
  epoch: 'EPOCH',
  arch: 'ARCH',
  vendor: 'VENDOR',
  group: 'GROUP',
  license: 'LICENSE',
  packager: 'PACKAGER',
  url: 'URL',
  source: 'SOURCERPM',
  size: 'SIZE',
  summary: 'SUMMARY',
  description: 'DESCRIPTION',
};
const ARCHITECTURE = /\.(i[3-6]86|x86_64|aarch64|armv\w+|ppc\w*|s390x?|riscv64|noarch)$/;

/** Versions are shown without an epoch of 0. */
export function plainVersion(version: string): string {
  return version.replace(/^0:/, '');
}

/** Splits `glibc.i686` into `glibc` and `.i686`. */
export function splitArchitecture(name: string): [string, string] {
  const at = name.search(ARCHITECTURE);
  return at === -1 ? [name, ''] : [name.slice(0, at), name.slice(at)];
}

type RpmBasics = Pick<
  PackageManager,
  'database' | 'compare' | 'normalizeName' | 'readInventory' | 'fileVersion' | 'owner' | 'files' | 'describe'
>;

/** What dnf, yum and zypper all leave to rpm. */
export function rpmBasics(native: readonly string[]): RpmBasics {
  const normalizeName = (name: string): string => {
    const dot = name.lastIndexOf('.');
    return dot > 0 && ['noarch', ...native].includes(name.slice(dot + 1)) ? name.slice(0, dot) : name;
  };
  return {
    database: ['/var/lib/rpm', '/usr/lib/sysimage/rpm'].flatMap((folder) =>
      DATABASE_FILES.map((file) => `${folder}/${file}`),
    ),
    compare: compareRpm,
    normalizeName,
    async readInventory() {
      const text = await runTool(['rpm', '-qa', '--queryformat', `%{NAME}.%{ARCH} ${VERSION_FORMAT}\\n`]);
      // Signing keys are listed as packages with no architecture.
      const pairs = matchPairs(text, /^(\S+\.\w+) (\S+)$/gm);
      return { installed: groupVersions(pairs.map(([name, version]) => [normalizeName(name), plainVersion(version)])) };
    },
    fileVersion: async (path) =>
      plainVersion(await runTool(['rpm', '-qp', '--nosignature', '--queryformat', VERSION_FORMAT, '--', path])),
    async owner(path) {
      const text = await runTool(['rpm', '-qf', '--queryformat', '=%{NAME}\\n', '--', path], {
        accepts: ({ code }) => code === 1,
      });
      return /^=(.*)/.exec(text)?.[1] ?? '';
    },
    files: async (name) => splitLines(await runTool(['rpm', '-ql', '--', name])).filter((line) => line.startsWith('/')),
    async describe(name) {
      const format = [...Object.values(DESCRIBED), 'INSTALLTIME'].map((tag) => `%{${tag}}\x1f`).join('');
      const values = (await runTool(['rpm', '-q', '--queryformat', format, '--', name])).split('\x1f');
      const keys = Object.keys(DESCRIBED);
      const known = keys.map((key, at) => [key, values[at] ?? '']).filter(([, value]) => value !== '(none)');
      const time = Number(values[keys.length]);
      return {
        ...Object.fromEntries(known),
        install_date: new Date(time * 1000).toISOString().replace('.000', ''),
        install_date_time_t: time,
      };
    },
  };
}
