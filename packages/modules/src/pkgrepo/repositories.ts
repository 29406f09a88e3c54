import type { Context, RepoOptions } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, equals, SaltError } from '@salt-ts/core/internal';
import { chooseProvider } from '../pkg/select.js';

/** A change to the configuration that is worked out and not yet made. */
export interface RepoEdit {
  /** Empty when the repository is new. */
  readonly before: Dict;
  readonly after: Dict;
  readonly needed: boolean;
  readonly warnings?: readonly string[];
  save(context: Context, saltenv: string): Promise<void>;
}

/** The repositories of one package manager. */
export interface Repositories {
  list(): Data;
  /** Empty when there is none of that name. */
  get(name: string): Dict;
  prepare(name: string, options: RepoOptions): RepoEdit;
  /** Gives the files that held it. */
  delete(name: string): Promise<string[]>;
}

export async function openRepositories(context: Context): Promise<Repositories> {
  const { name } = await chooseProvider(context);
  if (name === 'aptpkg') return (await import('./apt.js')).aptRepositories('/etc/apt');
  if (name === 'yumpkg') return (await import('./rpm.js')).rpmRepositories('/etc/yum.repos.d', 'dnf');
  if (name === 'zypperpkg') return (await import('./rpm.js')).rpmRepositories('/etc/zypp/repos.d', 'zypper');
  throw new SaltError('not-provided', `the repositories of ${name} cannot be managed this way`, {
    help: `manage ${name === 'apkpkg' ? '/etc/apk/repositories' : '/etc/pacman.conf'} with a file state`,
  });
}

export function isEnabled({ enabled, disabled }: Pick<RepoOptions, 'enabled' | 'disabled'>): boolean | undefined {
  if (enabled !== undefined && enabled === disabled)
    throw new SaltError('invalid-argument', '"enabled" and "disabled" contradict each other');
  return enabled ?? (disabled === undefined ? undefined : !disabled);
}

export function describeEdit(name: string, { before, after }: RepoEdit): Dict {
  const changes: Dict = new Map();
  for (const key of before.size > 0 ? new Set([...before.keys(), ...after.keys()]) : []) {
    const [old, now] = [before.get(key) ?? null, after.get(key) ?? null];
    if (!equals(old, now)) changes.set(key, dict({ old, new: now }));
  }
  return changes.size > 0 ? changes : dict({ repo: name });
}
