import type { Outcome } from '@salt-ts/client/internal';
import type { Config } from '@salt-ts/config/internal';
import type { Services } from '../services.js';
import type { JobMinion, JobStatus } from '../store/store.js';

/** As an operator is told it. The store knows nothing of `silent` and `lost`, which depend on the moment. */
export type ShownStatus = JobStatus | 'silent' | 'lost';

export interface ShownMinion extends Omit<JobMinion, 'status'> {
  readonly status: ShownStatus;
}

const NOT_KEPT = 'The job returned, but job_cache is off, so its return was not kept';

/** Undefined while the job is open on this minion. */
export function finalOutcome({ id, status, result }: JobMinion, config: Config): Outcome | undefined {
  if (status === 'waiting' || status === 'awaited' || status === 'running') return undefined;
  if (!result) return { id, status: status === 'unaccepted' ? 'offline' : status };
  if (config.flag('job_cache')) return { id, status: 'returned', ...result };
  return { id, status: 'returned', return: NOT_KEPT, retcode: result.retcode, success: result.success };
}

/** How a job stands now, on each minion that it was meant for. */
export async function jobStanding({ reach, store }: Services, jid: string): Promise<ShownMinion[]> {
  const isOver = ((await store.jobTerms(jid))?.deliverUntil ?? 0) < Date.now();
  const shown = ({ id, status }: JobMinion): ShownStatus => {
    if (status === 'running') return reach.isReachable(id) ? status : 'lost';
    if (status === 'awaited' && isOver) return 'silent';
    return status === 'waiting' && isOver ? 'offline' : status;
  };
  const rows = await store.jobMinions(jid);
  return rows.filter(({ status }) => status !== 'unmatched').map((row) => ({ ...row, status: shown(row) }));
}
