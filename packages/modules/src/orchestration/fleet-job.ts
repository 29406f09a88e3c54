import type { Args, Context, orchestrationStateSpecs } from '@salt-ts/catalog/internal';
import { type JobRequest, type MasterClient, type Outcome, rollCall, runInBatches } from '@salt-ts/client/internal';
import { truthy } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';
import { targetText } from './job-arguments.js';
import { withMaster } from './local-master.js';

type Targeting = Pick<
  Args<typeof orchestrationStateSpecs.function.params>,
  | 'tgt'
  | 'tgt_type'
  | 'ret'
  | 'ret_config'
  | 'ret_kwargs'
  | 'timeout'
  | 'batch'
  | 'batch_wait'
  | 'subset'
  | 'failhard'
  | 'expect_minions'
>;

export interface FleetRun {
  /** Absent for a batch, which is many jobs. */
  readonly jid?: string | undefined;
  /** By id. Minions with no return are here only with `expect_minions`. */
  readonly outcomes: Outcome[];
  /** The minions that `failhard` kept from starting. */
  readonly skipped: string[];
}

/** Runs a job on the minions that a state targets, and waits for them all. */
export async function runOnFleet(
  context: Context,
  args: Targeting,
  call: Pick<JobRequest, 'fun' | 'arg'>,
): Promise<FleetRun> {
  const { tgt_type, timeout, subset, batch, ret_config, ret_kwargs } = args;
  const returners = { ret: splitCommas(args.ret).join(','), ret_config, ret_kwargs };
  const job = { ...call, ...returners, tgt: targetText(args.tgt), tgt_type, timeout, subset };
  const run = await withMaster(context, async (client): Promise<FleetRun> => {
    if (batch === undefined) return runAtOnce(client, job);
    const ping = await runAtOnce(client, rollCall(job));
    const present = ping.outcomes.filter(hasReturned).map(({ id }) => id);
    const outcomes = ping.outcomes.filter((outcome) => !hasReturned(outcome));
    const failhard = args.failhard ?? truthy(context.opts.get('failhard'));
    const listener = { onStart() {}, onOutcome: async (outcome: Outcome) => void outcomes.push(outcome) };
    const plan = { size: batch, wait: args.batch_wait, failhard };
    return { outcomes, skipped: await runInBatches(client, job, present.sort(), plan, listener) };
  });
  const counted = run.outcomes.filter((one) => hasReturned(one) || (args.expect_minions && one.status !== 'unmatched'));
  return { ...run, outcomes: counted.sort((a, b) => (a.id < b.id ? -1 : 1)) };
}

async function runAtOnce(client: MasterClient, job: JobRequest): Promise<FleetRun> {
  const running = await client.run(job);
  const outcomes: Outcome[] = running.missing.map((id) => ({ id, status: 'offline' }));
  for await (const outcome of running.outcomes) outcomes.push(outcome);
  return { jid: running.jid, outcomes, skipped: [] };
}

export function hasReturned({ status }: Outcome): boolean {
  return status === 'returned';
}
