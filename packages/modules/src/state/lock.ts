import { setTimeout as sleep } from 'node:timers/promises';
import type { Context } from '@salt-ts/catalog/internal';
import { dict, type Dict, isInt, str, truthy, type Value } from '@salt-ts/core/internal';
import { announceJob, runningJobs } from '../saltutil/running-jobs.js';
import { cachePath } from './store.js';

/**
 * A run first announces its claim and then looks for others, so two cannot both miss each other.
 * A claim counts only while its process lives, so a killed run leaves nothing locked.
 */
type Stage = 'waiting' | 'claiming' | 'running';

const HELD = 'state.lock';
const POLL_MS = 100;

const registerOf = (context: Context): Dict => dict({ cachedir: cachePath(context, 'state_runs') });

function otherRuns(context: Context): Dict[] {
  return runningJobs(registerOf(context)).filter((run) => run.get('pid') !== process.pid);
}

function describe(run: Dict): string {
  const [fun, pid, jid] = ['fun', 'pid', 'jid'].map((key) => str(run.get(key) ?? null));
  return `The function "${fun}" is running as PID ${pid} with jid ${jid}`;
}

export function runsInProgress(context: Context): string[] {
  return otherRuns(context)
    .filter((run) => run.get('stage') === 'running')
    .map(describe);
}

export interface Turn {
  readonly fun: string;
  readonly queue?: Value | undefined;
  readonly concurrent?: boolean;
}

/** Does `work` as this minion's only state run. If that cannot be, it gives the reasons and sets the job's status. */
export async function inOwnTurn<T>(context: Context, turn: Turn, work: () => Promise<T>): Promise<T | string[]> {
  const { job } = context;
  // A state may start a run of its own, through module.run.
  if (job.memo.has(HELD)) return work();
  const since = Date.now();
  let withdraw = (): void => {};
  const announce = (stage: Stage): void => {
    withdraw = announceJob(registerOf(context), dict({ fun: turn.fun, jid: job.jid, since, stage }), process.pid);
  };
  try {
    const refusal = turn.concurrent ? undefined : await awaitTurn(context, turn, since, announce);
    if (refusal) {
      job.retcode = 1;
      return refusal;
    }
    announce('running');
    job.memo.set(HELD, true);
    return await work();
  } finally {
    job.memo.delete(HELD);
    withdraw();
  }
}

async function awaitTurn(
  context: Context,
  turn: Turn,
  since: number,
  announce: (stage: Stage) => void,
): Promise<string[] | undefined> {
  const queue = turn.queue ?? context.opts.get('state_queue');
  const isEarlier = (run: Dict): boolean =>
    (Number(run.get('since')) - since || Number(run.get('pid')) - process.pid) < 0;
  const waiting = otherRuns(context).filter((run) => run.get('stage') === 'waiting').length;
  const queues = truthy(queue) && !(isInt(queue) && waiting >= Number(queue));
  for (;;) {
    announce('claiming');
    const others = otherRuns(context);
    if (others.every((run) => run.get('stage') === 'waiting' && !isEarlier(run))) return undefined;
    const running = others.filter((run) => run.get('stage') === 'running');
    if (running.length > 0 && !queues) return [...running.map(describe), 'Give queue=True to wait for it.'];
    announce('waiting');
    await sleep((running.length > 0 ? POLL_MS : POLL_MS / 5) * (0.5 + Math.random()));
  }
}
