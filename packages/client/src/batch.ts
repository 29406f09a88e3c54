import { setTimeout as sleep } from 'node:timers/promises';
import { SaltError } from '@salt-ts/core/internal';
import type { MasterClient, ProgressListener } from './master-client.js';
import type { JobRequest, Outcome } from './protocol.js';

export interface BatchPlan {
  /** How many minions run at once: a number, or a percentage such as `25%`. */
  readonly size: string;
  /** Seconds that a finished minion's place stays empty. */
  readonly wait?: number | undefined;
  /** Start no further minion after one has failed. */
  readonly failhard?: boolean | undefined;
}

export interface BatchListener {
  onStart(minions: readonly string[], jid: string): void;
  onOutcome(outcome: Outcome, jid: string): Promise<void>;
  readonly onProgress?: ProgressListener | undefined;
}

export function hasFailed({ status, retcode }: Outcome): boolean {
  return status === 'returned' ? retcode !== 0 : status !== 'unmatched';
}

export function batchSize(size: string, total: number): number {
  const [, number, percent] = /^(\d+(?:\.\d+(?=%))?)(%?)$/.exec(size) ?? [];
  if (!Number(number)) {
    throw new SaltError('usage', `"${size}" is not a batch size`, { help: 'give a number above 0, such as 10 or 25%' });
  }
  return Math.max(1, Math.floor(percent ? (Number(number) * total) / 100 : Number(number)));
}

/** The ping that goes before a batch, so that a percentage counts only the minions that are there and that match. */
export function rollCall(job: JobRequest): JobRequest {
  return { ...job, fun: 'test.ping', arg: [], ret: undefined, metadata: undefined };
}

/** Runs a job on a moving window of minions. Resolves to those that were not started, because of `failhard`. */
export async function runInBatches(
  client: Pick<MasterClient, 'run'>,
  job: JobRequest,
  minions: readonly string[],
  plan: BatchPlan,
  listener: BatchListener,
): Promise<string[]> {
  const waiting = [...minions];
  let isStopped = false;

  const start = async (places: number): Promise<void> => {
    const next = isStopped ? [] : waiting.splice(0, places);
    if (next.length === 0) return;
    const {
      jid = '',
      outcomes,
      missing,
    } = await client.run({ ...job, tgt: next, tgt_type: 'list', subset: undefined }, listener.onProgress);
    listener.onStart(next, jid);
    const successors: Promise<void>[] = [];
    const finish = async (outcome: Outcome): Promise<void> => {
      isStopped ||= plan.failhard === true && hasFailed(outcome);
      await listener.onOutcome(outcome, jid);
      const pause = plan.wait && waiting.length > 0 && !isStopped ? sleep(plan.wait * 1000) : Promise.resolve();
      const successor = pause.then(() => start(1));
      // It is awaited below, once this job's other minions are done.
      successor.catch(() => (isStopped = true));
      successors.push(successor);
    };
    for (const id of missing) await finish({ id, status: 'offline' });
    for await (const outcome of outcomes) await finish(outcome);
    await Promise.all(successors);
  };

  await start(batchSize(plan.size, minions.length));
  return waiting;
}
