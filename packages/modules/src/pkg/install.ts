import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { loadSelections } from '../debconf/selections.js';
import { fetchSource } from '../host/fetch-source.js';
import { type MatchRules, parseConstraints, satisfies } from './constraints.js';
import type { Options, Request } from './manager.js';
import type { Packages, Transaction } from './packages.js';
import { namesOf, type Target } from './targets.js';

export interface InstallOptions extends Options {
  readonly saltenv: string;
  readonly refresh?: boolean | undefined;
  readonly reinstall?: boolean;
  readonly ignore_epoch?: boolean | undefined;
  readonly update_holds?: boolean;
  readonly debconf?: string | undefined;
}

export function isPinned(target: Target): target is Target & { version: string } {
  return target.version !== undefined && target.version !== 'latest';
}

/** The newest of `versions` that meets a target's constraints, given that they come newest first. */
export function bestVersion(
  wanted: string,
  versions: readonly string[] | undefined,
  rules: MatchRules,
): string | undefined {
  const constraints = parseConstraints(wanted);
  return versions?.find((version) => satisfies(version, constraints, rules));
}

async function resolveRequests(
  packages: Packages,
  targets: readonly Target[],
  options: InstallOptions,
): Promise<Request[]> {
  const { installed } = await packages.inventory();
  const { compare } = packages.manager;
  const rules = { compare, ignoreEpoch: options.ignore_epoch };
  const pinned = namesOf(targets.filter(isPinned));
  const offers = pinned.length > 0 ? await packages.available(pinned, options) : undefined;
  return targets.flatMap((target): Request[] => {
    const { name } = target;
    const have = installed.get(name);
    if (!isPinned(target)) return [{ name, action: !have ? 'install' : options.reinstall ? 'reinstall' : 'upgrade' }];
    const kept = bestVersion(target.version, have?.toReversed(), rules);
    if (kept !== undefined) return options.reinstall ? [{ name, version: kept, action: 'reinstall' }] : [];
    const version = bestVersion(target.version, offers?.get(name), rules);
    if (version === undefined) {
      const offered = offers?.get(name)?.slice(0, 10).join(', ') ?? 'none';
      throw new SaltError('no-such-version', `no version of ${name} matches ${target.version}; on offer: ${offered}`);
    }
    return [{ name, version, action: have?.every((one) => compare(version, one) < 0) ? 'downgrade' : 'install' }];
  });
}

/** Releases the held ones among `names` while `run` runs. */
async function withHoldsReleased(
  packages: Packages,
  names: string[],
  asked: boolean | undefined,
  run: () => Promise<void>,
): Promise<void> {
  const { holds } = packages.manager;
  if (!holds || !(asked || holds.yieldsToInstall)) return run();
  const held = await packages.held();
  const released = names.filter((name) => held.has(name));
  if (released.length === 0) return run();
  await holds.set(released, false);
  await run().finally(() => holds.set(released, true));
}

/** The files among the targets whose version is not yet installed. */
async function fetchFiles(
  context: Context,
  packages: Packages,
  targets: readonly Target[],
  options: InstallOptions,
): Promise<string[]> {
  const { installed } = await packages.inventory();
  const paths = [];
  for (const { name, source } of targets) {
    if (source === undefined) continue;
    const path = await fetchSource(context, source, options.saltenv);
    const version = await packages.manager.fileVersion?.(path);
    if (options.reinstall || version === undefined || !installed.get(name)?.includes(version)) paths.push(path);
  }
  return paths;
}

export function installTargets(
  context: Context,
  packages: Packages,
  targets: readonly Target[],
  options: InstallOptions,
): Promise<Transaction> {
  const { manager } = packages;
  const named = targets.filter(({ source }) => source === undefined);
  return packages.transact(async () => {
    const refresh = named.length > 0 && packages.wantsRefresh(options.refresh);
    if (refresh) await packages.refresh(options);
    if (options.debconf !== undefined) await loadSelections(context, options.debconf, options.saltenv);
    const requests = await resolveRequests(packages, named, options);
    const paths = await fetchFiles(context, packages, targets, options);
    await withHoldsReleased(packages, namesOf(targets), options.update_holds, async () => {
      if (requests.length > 0)
        await manager.install(requests, { ...options, sysupgrade: options.sysupgrade ?? refresh });
      if (paths.length > 0) await manager.installFiles(paths, options);
    });
  });
}

/** Puts the package that provides each name in its place, where that is asked for and possible. */
export async function resolveCapabilities(
  packages: Packages,
  targets: readonly Target[],
  options: Options,
): Promise<readonly Target[]> {
  const { manager } = packages;
  if (!options.resolve_capabilities || !manager.providerOf) return targets;
  const { installed } = await packages.inventory();
  const resolved = [];
  for (const target of targets) {
    const isSettled = installed.has(target.name) || target.source !== undefined;
    resolved.push({
      ...target,
      name: (isSettled ? undefined : await manager.providerOf(target.name, options)) ?? target.name,
    });
  }
  return resolved;
}

/** Upgrades the named packages, or with no names all of them. */
export function upgradePackages(
  packages: Packages,
  names: readonly string[] | undefined,
  full: boolean,
  options: Options,
): Promise<Transaction> {
  return packages.transact(async () => {
    if (!names) return packages.manager.upgradeAll(full, options);
    const { installed } = await packages.inventory();
    const requests = names.filter((name) => installed.has(name)).map((name): Request => ({ name, action: 'upgrade' }));
    if (requests.length > 0) await packages.manager.install(requests, options);
  });
}
