import { type Dict, dict } from '@salt-ts/core/internal';
import { change, type Packages } from './packages.js';

export function holdChange(held: boolean): Map<string, string> {
  return held ? change('install', 'hold') : change('hold', 'install');
}

/** What Salt reports for each package of a hold or a release. */
export function holdReport(name: string, held: boolean, changed: boolean): Dict {
  const comment = `Package ${name} is ${changed ? 'now' : 'already'} ${held ? 'held' : 'free of holds'}.`;
  return dict({ name, changes: changed ? holdChange(held) : {}, result: true, comment });
}

/** Holds or releases packages, and gives those that were not so already. */
export async function setHolds(packages: Packages, names: readonly string[], held: boolean): Promise<string[]> {
  const current = await packages.held();
  const differing = names.filter((name) => current.has(name) !== held);
  if (differing.length > 0) await packages.holds.set(differing, held);
  return differing;
}
