import { p, type Param } from '@salt-ts/catalog/internal';
import type { JobRequest } from '@salt-ts/client/internal';
import { type Dict, str, type Value } from '@salt-ts/core/internal';
import type { RunnerContext } from './runner.js';

export const tgt: Param<Value> = p.any('The target.');
export const tgt_type = p.string('How to read the target.').default('glob');

export function targetOf(args: { tgt: Value; tgt_type: string }): { tgt: string | string[]; tgt_type: string } {
  return { tgt: Array.isArray(args.tgt) ? args.tgt.map(str) : str(args.tgt), tgt_type: args.tgt_type };
}

/** Runs a job, and gives the return of each minion that answered. */
export async function returnsOf({ master, user, timeout }: RunnerContext, job: JobRequest): Promise<Dict> {
  const outcomes = await master.jobs.run({ ...job, timeout: job.timeout ?? timeout }, user);
  return new Map(outcomes.filter(({ status }) => status === 'returned').map((one) => [one.id, one.return ?? null]));
}
