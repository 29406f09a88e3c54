import { type Data, matchGlob } from '@salt-ts/core/internal';
import type { MatchRules } from './constraints.js';
import { bestVersion, isPinned } from './install.js';
import type { Inventory } from './manager.js';
import { compareListings, type Transaction } from './packages.js';
import type { Target } from './targets.js';

/** The packages on the host that the targets name. A name may be a wildcard. */
export function findRemovable(
  inventory: Inventory,
  targets: readonly Target[],
  purge: boolean,
  rules: MatchRules,
): string[] {
  const present = new Map([
    ...((purge && inventory.leftovers) || []),
    ...(inventory.broken ?? []),
    ...inventory.installed,
  ]);
  const found = targets.flatMap((target) =>
    [...present.keys()]
      .filter((name) => name === target.name || (target.name.includes('*') && matchGlob(target.name, name)))
      .filter((name) => !isPinned(target) || bestVersion(target.version, present.get(name), rules) !== undefined),
  );
  return [...new Set(found)].sort();
}

/** Where removed packages leave files behind, a purge reports on both lists. */
export function removalChanges({ before, after, changes }: Transaction, purge: boolean): Data {
  for (const [name, gone] of compareListings(before.broken, after.broken))
    if (!changes.has(name)) changes.set(name, gone);
  if (!purge || !before.leftovers) return changes;
  return { removed: compareListings(before.leftovers, after.leftovers), installed: changes };
}
