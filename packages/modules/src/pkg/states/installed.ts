import {
  type Args,
  type Outcome,
  pending,
  phases,
  type pkgStateSpecs,
  type Plan,
  refused,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { truthy } from '@salt-ts/core/internal';
import { holdChange, setHolds } from '../holds.js';
import { bestVersion, installTargets, isPinned, resolveCapabilities } from '../install.js';
import type { Inventory } from '../manager.js';
import { change, type Changes, type Packages } from '../packages.js';
import { downloadsOnly } from '../providers/tool.js';
import { openPackages } from '../select.js';
import { namesOf, readTargets, type Target } from '../targets.js';
import type { CompareVersions } from '../versions.js';
import { transactionOutcome } from './outcome.js';

type InstalledArgs = Args<typeof pkgStateSpecs.installed.params>;

/** The arguments that pkg.installed and pkg.latest share, or that only the first has. */
export type Wanted = Pick<InstalledArgs, 'name'> & Partial<InstalledArgs>;

export interface InstallFacts {
  readonly targets: readonly Target[];
  readonly installed: Inventory['installed'];
  readonly compare: CompareVersions;
  /** What the repositories offer for each target, where that was looked up. */
  readonly offered: ReadonlyMap<string, string>;
  readonly held: ReadonlySet<string>;
  readonly refreshed: boolean;
}

interface Steps {
  readonly facts: InstallFacts;
  readonly missing: readonly Target[];
}

function isMet(target: Target, args: Wanted, { installed, compare, offered }: InstallFacts): boolean {
  const versions = installed.get(target.name);
  if (!versions) return args.only_upgrade === true;
  if (isPinned(target)) {
    return (
      bestVersion(target.version, versions, {
        compare,
        ignoreEpoch: args.ignore_epoch,
        allowUpdates: args.allow_updates,
      }) !== undefined
    );
  }
  const latest = target.version === 'latest' ? offered.get(target.name) : undefined;
  return latest === undefined || versions.some((version) => compare(version, latest) >= 0);
}

/** To know the latest versions, the lists of packages are refreshed even in a dry run, as in Salt. */
async function inspect(context: StateContext, args: Wanted, allLatest: boolean): Promise<InstallFacts> {
  const packages = await openPackages(context);
  const { compare } = packages.manager;
  const named = await resolveCapabilities(packages, readTargets(packages.manager, args), args);
  const targets = allLatest ? named.map(({ name }) => ({ name, version: 'latest' })) : named;
  const floating = namesOf(targets.filter(({ version }) => version === 'latest'));
  const refreshed = floating.length > 0 && packages.wantsRefresh(args.refresh);
  if (refreshed) await packages.refresh(args);
  const offered = await packages.candidates(floating, args);
  const held = args.hold === undefined ? new Set<string>() : await packages.held();
  const facts = { targets, installed: (await packages.inventory()).installed, compare, offered, held, refreshed };

  const isPreviewed = ({ name }: Target): boolean =>
    truthy(context.opts.get('test')) && !facts.installed.has(name) && !floating.includes(name);
  const wrong = targets.filter((target) => (isPinned(target) || isPreviewed(target)) && !isMet(target, args, facts));
  // Only a preview rests on this, and the lists may be missing until the real run refreshes them.
  const offers = wrong.length > 0 ? await packages.available(namesOf(wrong), args).catch(() => undefined) : undefined;
  for (const target of wrong) {
    const { name } = target;
    const rules = { compare, ignoreEpoch: args.ignore_epoch };
    const best = bestVersion(isPinned(target) ? target.version : '*', offers?.get(name), rules);
    if (best !== undefined) offered.set(name, best);
  }
  return facts;
}

export function planInstall(args: Wanted, facts: InstallFacts, showsOld = false): Plan<Steps> {
  const { targets, installed, offered, held } = facts;
  if (targets.length === 0) return settled('No packages were listed');
  const missing = targets.filter((target) => args.reinstall || !isMet(target, args, facts));
  const unknown = missing.filter(({ name, version }) => version === 'latest' && !offered.has(name));
  if (unknown.length > 0) return refused(`No repository offers ${namesOf(unknown).join(', ')}`);
  if (missing.length > 0) {
    const preview = missing.map(({ name }) => {
      const old = showsOld ? (installed.get(name)?.join(',') ?? '') : '';
      return [name, change(old, offered.get(name) ?? 'installed')] as const;
    });
    return pending(
      { facts, missing },
      `These packages would be installed or updated: ${namesOf(missing).join(', ')}`,
      new Map(preview),
    );
  }
  const toHold = namesOf(targets).filter((name) => args.hold !== undefined && held.has(name) !== args.hold);
  if (toHold.length > 0)
    return pending(
      { facts, missing },
      `These packages would be ${args.hold ? 'held' : 'released'}: ${toHold.join(', ')}`,
    );
  return settled(`Already installed${showsOld ? ' and up to date' : ''}: ${namesOf(targets).join(', ')}`);
}

/** Salt reports a package's hold on a second line under its versions. */
async function applyHolds(packages: Packages, names: string[], hold: boolean, changes: Changes): Promise<void> {
  for (const name of await setHolds(packages, names, hold)) {
    const lines = [...holdChange(hold)].map(([key, value]) => {
      const version = changes.get(name)?.get(key);
      return [key, version ? `${version}\n${value}` : value] as const;
    });
    changes.set(name, new Map(lines));
  }
}

async function apply(context: StateContext, args: Wanted, { facts, missing }: Steps): Promise<Outcome> {
  const packages = await openPackages(context);
  const options = {
    ...args,
    saltenv: context.saltenv,
    ...(facts.refreshed && { refresh: false, sysupgrade: args.sysupgrade ?? true }),
  };
  const transaction = await installTargets(context, packages, missing, options);
  const { changes, after, error } = transaction;
  const unmet = downloadsOnly(args)
    ? []
    : namesOf(missing.filter((target) => !isMet(target, args, { ...facts, installed: after.installed })));
  if (error === undefined && unmet.length === 0) {
    for (const name of args.reinstall ? namesOf(missing) : []) {
      const version = after.installed.get(name)?.join(',') ?? '';
      if (!changes.has(name)) changes.set(name, change(version, version));
    }
    if (args.hold !== undefined) await applyHolds(packages, namesOf(facts.targets), args.hold, changes);
  }
  const done =
    missing.length > 0
      ? `Installed or updated: ${namesOf(missing).join(', ')}`
      : `${args.hold ? 'Held' : 'Released'}: ${[...changes.keys()].join(', ')}`;
  return transactionOutcome(transaction, unmet, done);
}

export const installed = phases({
  inspect: (context, args: Wanted) => inspect(context, args, false),
  plan: (args, facts) => planInstall(args, facts),
  apply,
});

export const latest = phases({
  inspect: (context, args: Wanted) => inspect(context, args, true),
  plan: (args, facts) => planInstall(args, facts, true),
  apply,
});
