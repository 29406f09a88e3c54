import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { configuredProvider, grainText, memoize } from '../host/providers.js';
import type { ManagerFactory } from './manager.js';
import { Packages } from './packages.js';

/** By the name of Salt's module for each. */
const PROVIDERS = {
  aptpkg: () => import('./providers/apt.js'),
  yumpkg: () => import('./providers/dnf.js'),
  zypperpkg: () => import('./providers/zypper.js'),
  pacmanpkg: () => import('./providers/pacman.js'),
  apkpkg: () => import('./providers/apk.js'),
} satisfies Record<string, () => Promise<{ default: ManagerFactory }>>;

export type ProviderName = keyof typeof PROVIDERS;

const ALIASES = new Map<string, ProviderName>([
  ...(Object.keys(PROVIDERS) as ProviderName[]).map((name) => [name, name] as const),
  ['apt', 'aptpkg'],
  ['dnf', 'yumpkg'],
  ['yum', 'yumpkg'],
  ['zypper', 'zypperpkg'],
  ['pacman', 'pacmanpkg'],
  ['apk', 'apkpkg'],
]);

const BY_OS_FAMILY = new Map<string, ProviderName>([
  ['Debian', 'aptpkg'],
  ['RedHat', 'yumpkg'],
  ['Suse', 'zypperpkg'],
  ['Arch', 'pacmanpkg'],
  ['Alpine', 'apkpkg'],
]);

/** The host's provider, and why it is that one. */
export async function chooseProvider(context: Context): Promise<{ name: ProviderName; reason: string }> {
  const configured = configuredProvider(context, 'pkg', ALIASES);
  if (configured) return { name: configured, reason: 'the providers setting says so' };
  const family = await grainText(context, 'os_family');
  const name = BY_OS_FAMILY.get(family);
  if (name) return { name, reason: `its os_family grain is ${family}` };
  throw new SaltError('no-provider', `no package manager is known for the os_family "${family}"`, {
    help: `set "providers: {pkg: NAME}" in the minion's configuration, to one of ${Object.keys(PROVIDERS).join(', ')}`,
  });
}

/** The host's packages, shared by all the calls of a job. */
export async function openPackages(context: Context): Promise<Packages> {
  const { name } = await chooseProvider(context);
  return memoize(context, `pkg.${name}`, async () => {
    const architectures = [await grainText(context, 'osarch'), await grainText(context, 'cpuarch')];
    return new Packages(name, (await PROVIDERS[name]()).default(architectures));
  });
}
