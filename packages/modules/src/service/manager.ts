import { existsSync } from 'node:fs';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { configuredProvider, grainText } from '../host/providers.js';
import { findProgram } from '../host/run.js';

export type Action = 'start' | 'stop' | 'restart' | 'reload' | 'force-reload';

export interface ServiceOptions {
  readonly sig?: string | undefined;
  readonly no_block?: boolean | undefined;
  readonly unmask?: boolean;
  readonly unmask_runtime?: boolean;
  readonly runlevels?: readonly string[] | undefined;
}

export interface Status {
  readonly exists: boolean;
  readonly running: boolean;
}

/** One init system. An action that fails throws. */
export interface ServiceManager {
  status(name: string, options: ServiceOptions): Promise<Status>;
  isEnabled(name: string, options: ServiceOptions): Promise<boolean>;
  act(action: Action, name: string, options: ServiceOptions): Promise<void>;
  setEnabled(name: string, enabled: boolean, options: ServiceOptions): Promise<void>;
  list(which: 'all' | 'enabled' | 'disabled' | 'running'): Promise<string[]>;
}

const PROVIDERS = {
  systemd: () => import('./providers/systemd.js'),
  sysvinit: () => import('./providers/sysvinit.js'),
  openrc: () => import('./providers/openrc.js'),
} satisfies Record<string, () => Promise<{ default: ServiceManager }>>;

type ProviderName = keyof typeof PROVIDERS;

/** Salt's names for its modules are accepted too. */
const ALIASES = new Map<string, ProviderName>([
  ['systemd', 'systemd'],
  ['systemd_service', 'systemd'],
  ['sysvinit', 'sysvinit'],
  ['debian_service', 'sysvinit'],
  ['rh_service', 'sysvinit'],
  ['linux_service', 'sysvinit'],
  ['openrc', 'openrc'],
  ['gentoo_service', 'openrc'],
]);

export async function chooseInit(context: Context): Promise<ProviderName> {
  const configured = configuredProvider(context, 'service', ALIASES);
  if (configured) return configured;
  if ((await grainText(context, 'init')) === 'systemd' || existsSync('/run/systemd/system')) return 'systemd';
  // OpenRC runs under some other first process, which is what the grain names.
  if (findProgram('rc-service')) return 'openrc';
  if (existsSync('/etc/init.d')) return 'sysvinit';
  throw new SaltError('no-provider', 'this host runs none of systemd, sysvinit and OpenRC');
}

export async function openServices(context: Context): Promise<ServiceManager> {
  return (await PROVIDERS[await chooseInit(context)]()).default;
}

export async function requireSystemd(context: Context): Promise<typeof import('./providers/systemd.js')> {
  const init = await chooseInit(context);
  if (init !== 'systemd') throw new SaltError('not-provided', `this needs systemd, and this host uses ${init}`);
  return PROVIDERS.systemd();
}
