import { diagnosticsOf, type Dict, SaltError } from '@salt-ts/core/internal';

/** Something to fetch from time to time. */
export interface Update {
  readonly seconds: number;
  run(): Promise<unknown>;
}

/** A running master fetches on a timer. Any other process has to fetch before it reads. */
export function hasUpdater(opts: Dict): boolean {
  return opts.get('__cli') === 'salt-master';
}

/** Runs every update, and then throws the faults of those that failed. */
export async function updateAll(updates: readonly Update[]): Promise<void> {
  const outcomes = await Promise.allSettled(updates.map((update) => update.run()));
  const faults = outcomes.flatMap((one) => (one.status === 'rejected' ? diagnosticsOf(one.reason) : []));
  if (faults.length > 0) throw new SaltError(faults);
}
