import {
  type Args,
  implementStates,
  pending,
  type Phases,
  phases,
  pkgStateSpecs as specs,
  settled,
} from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { missingFromGroup } from '../groups.js';
import { holdReport, setHolds } from '../holds.js';
import { installTargets, upgradePackages } from '../install.js';
import { change } from '../packages.js';
import { findRemovable, removalChanges } from '../remove.js';
import { openPackages } from '../select.js';
import { namesOf, readTargets } from '../targets.js';
import { installed, latest } from './installed.js';
import { transactionOutcome } from './outcome.js';

type ArgsOf<K extends keyof typeof specs> = Args<(typeof specs)[K]['params']>;

function previewAs(names: readonly string[], word: string): Dict {
  return new Map(names.map((name) => [name, change('', word)]));
}

function removal(word: 'removed' | 'purged'): Phases<ArgsOf<'removed'>> {
  const purge = word === 'purged';
  return phases({
    async inspect(context, args: ArgsOf<'removed'>) {
      const packages = await openPackages(context);
      const rules = { compare: packages.manager.compare, ignoreEpoch: args.ignore_epoch };
      return findRemovable(await packages.inventory(), readTargets(packages.manager, args), purge, rules);
    },
    plan: (_args, names) =>
      names.length === 0
        ? settled('None of the packages is installed')
        : pending(names, `These packages would be ${word}: ${names.join(', ')}`, previewAs(names, word)),
    async apply(context, args, names: string[]) {
      const packages = await openPackages(context);
      const transaction = await packages.transact(() => packages.manager.remove(names, purge, args));
      const unmet = findRemovable(
        transaction.after,
        names.map((name) => ({ name })),
        purge,
        packages.manager,
      );
      return transactionOutcome(
        transaction,
        unmet,
        `These packages were ${word}: ${names.join(', ')}`,
        removalChanges(transaction, purge),
      );
    },
  });
}

/** `others` tells whether every held package that is not listed is released. */
function holding<A extends Pick<ArgsOf<'held'>, 'name' | 'pkgs'>>(
  hold: boolean,
  others: (args: A) => boolean,
): Phases<A> {
  return phases({
    async inspect(context, args: A) {
      const packages = await openPackages(context);
      return { listed: namesOf(readTargets(packages.manager, args)), held: await packages.held() };
    },
    plan(args, { listed, held }) {
      const add = hold ? listed.filter((name) => !held.has(name)) : [];
      const release = [...held].filter((name) => (listed.includes(name) ? !hold : others(args)));
      if (add.length + release.length === 0) return settled('The holds are already as asked');
      return pending({ add, release }, `The holds on these packages would change: ${[...add, ...release].join(', ')}`);
    },
    async apply(context, _args, { add, release }: { add: string[]; release: string[] }) {
      const packages = await openPackages(context);
      const changes: Dict = new Map();
      for (const name of await setHolds(packages, add, true)) changes.set(name, holdReport(name, true, true));
      for (const name of await setHolds(packages, release, false)) changes.set(name, holdReport(name, false, true));
      return {
        result: true,
        changes,
        comment: `The holds on these packages changed: ${[...add, ...release].join(', ')}`,
      };
    },
  });
}

const uptodate = phases({
  async inspect(context, args: ArgsOf<'uptodate'>) {
    const packages = await openPackages(context);
    if (args.refresh) await packages.refresh(args);
    const only = args.pkgs === undefined ? undefined : namesOf(readTargets(packages.manager, args));
    const { installed } = await packages.inventory();
    const upgrades = [...(await packages.manager.upgrades(args.dist_upgrade, args))].filter(
      ([name]) => only?.includes(name) ?? true,
    );
    return new Map(upgrades.map(([name, version]) => [name, change(installed.get(name)?.join(',') ?? '', version)]));
  },
  plan: (_args, upgrades) =>
    upgrades.size === 0
      ? settled('There is nothing to upgrade')
      : pending([...upgrades.keys()], 'Packages would be upgraded', upgrades),
  async apply(context, args, names: string[]) {
    const transaction = await upgradePackages(
      await openPackages(context),
      args.pkgs === undefined ? undefined : names,
      args.dist_upgrade,
      args,
    );
    return transactionOutcome(transaction, [], 'Packages were upgraded');
  },
});

const groupInstalled = phases({
  inspect: async (context, args: ArgsOf<'group_installed'>) => missingFromGroup(await openPackages(context), args),
  plan: ({ name }, missing) =>
    missing.length === 0
      ? settled(`Group ${name} is already installed`)
      : pending(missing, `These packages of group ${name} would be installed: ${missing.join(', ')}`),
  async apply(context, args, missing: string[]) {
    const targets = missing.map((name) => ({ name }));
    const transaction = await installTargets(context, await openPackages(context), targets, {
      ...args,
      refresh: false,
      saltenv: context.saltenv,
    });
    return transactionOutcome(
      transaction,
      missing.filter((name) => !transaction.after.installed.has(name)),
      `Group ${args.name} was installed`,
    );
  },
});

export default implementStates(specs, {
  installed,
  latest,
  removed: removal('removed'),
  purged: removal('purged'),
  uptodate,
  group_installed: groupInstalled,
  held: holding(true, (args: ArgsOf<'held'>) => args.replace),
  unheld: holding(false, (args: ArgsOf<'unheld'>) => args.all),
});
