import { type Args, type Context, implementFunctions, pkgFunctionSpecs as specs } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, matchGlob, SaltError, str, toValue, type Value } from '@salt-ts/core/internal';
import { operand } from '../host/operands.js';
import { missingFromGroup, readGroup } from './groups.js';
import { holdReport, setHolds } from './holds.js';
import { installTargets, resolveCapabilities, upgradePackages } from './install.js';
import type { Packages, Transaction } from './packages.js';
import { findRemovable, removalChanges } from './remove.js';
import { openPackages } from './select.js';
import { namesOf, readTargets } from './targets.js';
import { withoutEpoch } from './versions.js';

type ArgsOf<K extends keyof typeof specs> = Args<(typeof specs)[K]['params']>;

function withPackages<A>(run: (packages: Packages, args: A, context: Context) => Promise<Data> | Data) {
  return async (context: Context, args: A): Promise<Data> => run(await openPackages(context), args, context);
}

function readNames({ manager }: Packages, names: readonly Value[]): string[] {
  return names.map((name) => manager.normalizeName(operand('package', str(name))));
}

/** Salt answers a question about one thing with the bare answer. */
function oneOrDict(answers: readonly (readonly [string, Value])[]): Value {
  return answers.length > 1 ? new Map(answers) : (answers[0]?.[1] ?? '');
}

function completed(transaction: Transaction): Transaction {
  if (transaction.error !== undefined) throw transaction.error;
  return transaction;
}

async function latestVersions(packages: Packages, args: ArgsOf<'latest_version'>): Promise<Value> {
  const names = readNames(packages, args.names);
  if (args.refresh && names.length > 0) await packages.refresh(args);
  const [candidates, inventory] = [await packages.candidates(names, args), await packages.inventory()];
  return oneOrDict(
    names.map((name) => {
      const candidate = candidates.get(name) ?? '';
      return [name, args.show_installed || !packages.hasAtLeast(inventory, name, candidate) ? candidate : ''];
    }),
  );
}

const remove = (purge: boolean) =>
  withPackages(async (packages, args: ArgsOf<'remove'>) => {
    const { manager } = packages;
    const names = findRemovable(await packages.inventory(), readTargets(manager, args), purge, manager);
    if (names.length === 0) return {};
    return removalChanges(completed(await packages.transact(() => manager.remove(names, purge, args))), purge);
  });

const hold = (held: boolean) =>
  withPackages(async (packages, args: ArgsOf<'hold'>) => {
    const names = namesOf(readTargets(packages.manager, args));
    const changed = await setHolds(packages, names, held);
    return new Map(names.map((name) => [name, holdReport(name, held, changed.includes(name))]));
  });

async function listFiles(
  packages: Packages,
  asked: readonly Value[],
): Promise<{ errors: string[]; packages: Map<string, string[]> }> {
  const { installed } = await packages.inventory();
  const found = { errors: [] as string[], packages: new Map<string, string[]>() };
  for (const name of asked.length > 0 ? readNames(packages, asked) : installed.keys()) {
    if (installed.has(name)) found.packages.set(name, await packages.manager.files(name));
    else found.errors.push(`package ${name} is not installed`);
  }
  return found;
}

async function aptOnly(packages: Packages, feature: string): Promise<typeof import('./providers/apt.js')> {
  if (packages.provider !== 'aptpkg') packages.lacks(feature);
  return import('./providers/apt.js');
}

export default implementFunctions(specs, {
  list_pkgs: withPackages(async (packages, { versions_as_list, removed, purge_desired, use_context }) => {
    if (!use_context) packages.forgetInventory();
    const { installed, leftovers, toPurge } = await packages.inventory();
    const listing = [...((removed ? leftovers : purge_desired ? toPurge : installed) ?? [])];
    return new Map(listing.map(([name, versions]) => [name, versions_as_list ? [...versions] : versions.join(',')]));
  }),
  version: withPackages(async (packages, args) => {
    const { installed } = await packages.inventory();
    const asked = readNames(packages, args.names);
    const expand = (name: string): string[] =>
      name.includes('*') ? [...installed.keys()].filter((one) => matchGlob(name, one)) : [name];
    const answers = asked.flatMap(expand).map((name): [string, Value] => {
      const versions = installed.get(name) ?? [];
      return [name, args.versions_as_list ? [...versions] : versions.join(',')];
    });
    return asked.some((name) => name.includes('*')) ? new Map(answers) : oneOrDict(answers);
  }),
  latest_version: withPackages(latestVersions),
  available_version: withPackages(latestVersions),
  upgrade_available: withPackages(
    async (packages, args) =>
      (await latestVersions(packages, { ...args, names: [args.name], show_installed: false })) !== '',
  ),
  version_cmp: withPackages(({ manager }, { pkg1, pkg2, ignore_epoch }) =>
    ignore_epoch ? manager.compare(withoutEpoch(pkg1), withoutEpoch(pkg2)) : manager.compare(pkg1, pkg2),
  ),
  normalize_name: withPackages(({ manager }, { name }) => manager.normalizeName(name)),
  list_repo_pkgs: withPackages(async (packages, args) => {
    if (args.refresh) await packages.refresh(args);
    return packages.available(readNames(packages, args.names), args);
  }),
  list_upgrades: withPackages(async (packages, args) => {
    if (args.refresh) await packages.refresh(args);
    return packages.manager.upgrades(args.dist_upgrade, args);
  }),
  refresh_db: withPackages((packages, args) => packages.refresh(args)),
  install: withPackages(async (packages, args, context) => {
    const targets = await resolveCapabilities(packages, readTargets(packages.manager, args), args);
    return completed(await installTargets(context, packages, targets, args)).changes;
  }),
  remove: remove(false),
  purge: remove(true),
  upgrade: withPackages(async (packages, args) => {
    const names = (args.name ?? args.pkgs) === undefined ? undefined : namesOf(readTargets(packages.manager, args));
    if (args.refresh) await packages.refresh(args);
    return completed(await upgradePackages(packages, names, args.dist_upgrade, args)).changes;
  }),
  autoremove: withPackages(async (packages, { list_only, purge }) => {
    const apt = await aptOnly(packages, 'autoremove');
    return list_only ? apt.listUnneeded() : completed(await packages.transact(() => apt.removeUnneeded(purge))).changes;
  }),
  hold: hold(true),
  unhold: hold(false),
  list_holds: withPackages(async (packages) => [...(await packages.held())].sort()),
  get_selections: withPackages(async (packages, { pattern, state }) => {
    const selections = await (await aptOnly(packages, 'selections')).readSelections(pattern);
    return state === undefined ? selections : { [state]: selections.get(state) ?? [] };
  }),
  owner: withPackages(async ({ manager }, { paths }) => {
    const owners: [string, string][] = [];
    for (const path of paths.map(str)) owners.push([path, await manager.owner(operand('path', path))]);
    return oneOrDict(owners);
  }),
  file_dict: withPackages((packages, { names }) => listFiles(packages, names)),
  file_list: withPackages(async (packages, { names }) => {
    const found = await listFiles(packages, names);
    return { errors: found.errors, files: [...new Set([...found.packages.values()].flat())] };
  }),
  show: withPackages(async (packages, args) => {
    const apt = await aptOnly(packages, 'show');
    if (args.refresh) await packages.refresh({});
    const fields = args.filter.flatMap((text) => text.toLowerCase().split(',')).map((field) => field.trim());
    return apt.showRecords(readNames(packages, args.names), fields);
  }),
  info_installed: withPackages(async (packages, { names, failhard }) => {
    const { installed } = await packages.inventory();
    const described: Dict = new Map();
    for (const name of names.length > 0 ? readNames(packages, names) : installed.keys()) {
      if (installed.has(name))
        described.set(name, dict((await packages.manager.describe?.(name)) ?? packages.lacks('descriptions')));
      else if (failhard) throw new SaltError('not-installed', `package ${name} is not installed`);
    }
    return described;
  }),
  group_info: withPackages(async (packages, { name }) => ({ ...(await readGroup(packages, name, {})) })),
  group_diff: withPackages(async (packages, { name }) => {
    const { installed } = await packages.inventory();
    const split = (names: string[]): Value =>
      toValue({
        installed: names.filter((one) => installed.has(one)),
        'not installed': names.filter((one) => !installed.has(one)),
      });
    return new Map(Object.entries(await readGroup(packages, name, {})).map(([kind, names]) => [kind, split(names)]));
  }),
  group_install: withPackages(async (packages, args, context) => {
    const targets = (await missingFromGroup(packages, args)).map((name) => ({ name }));
    return completed(await installTargets(context, packages, targets, { ...args, refresh: false, saltenv: 'base' }))
      .changes;
  }),
});
