import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, formatError, type Logger } from '@salt-ts/core/internal';
import type { AskMaster } from '../remote/backend.js';
import type { JobReturn } from './order.js';
import type { Spool } from './spool.js';

const ATTEMPT_MS = 2000;

/** For a job's process whose daemon is gone. Resolves once the return is with the master, or left for the next daemon. */
export async function returnAlone(result: JobReturn, spool: Spool, askMaster: AskMaster, log: Logger): Promise<void> {
  let sending: Promise<boolean> | undefined;
  for (let tries = 0; ; tries++) {
    const isKept = await spool.keep(result).then(
      () => true,
      (error: unknown) => {
        if (tries === 0) log.warning(`the return of job ${result.jid} stays in memory: ${formatError(error)}`);
        return false;
      },
    );
    const pause = sleep(ATTEMPT_MS, false);
    sending ??= askMaster('job.return', result).then(
      () => true,
      (error: unknown) => {
        sending = undefined;
        return errorCode(error) === 'unknown-job';
      },
    );
    if (await Promise.race([sending, pause])) return spool.drop(result.jid);
    if (isKept) return;
    await pause;
  }
}
