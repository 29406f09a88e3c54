import { setTimeout as sleep } from 'node:timers/promises';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, formatError, type Logger } from '@salt-ts/core/internal';
import type { MasterSession } from '@salt-ts/transport/internal';
import type { AskMaster } from '../remote/backend.js';
import { dialAny } from '../remote/masters.js';
import { repeating, WAIT_FOR_MASTER_MS } from '../remote/repeating.js';
import type { JobReturn } from './order.js';
import type { Spool } from './spool.js';

const ATTEMPT_MS = 2000;
const REDIAL_MS = 500;

/** A job's own way to the master once its daemon is gone. Like the daemon's, it waits out a short loss. */
export function askingAlone(config: Config, masters: readonly string[]): AskMaster {
  let dialling: Promise<MasterSession> | undefined;
  const dial = async (): Promise<MasterSession> => {
    for (const until = performance.now() + WAIT_FOR_MASTER_MS; ; await sleep(REDIAL_MS)) {
      try {
        const session = await dialAny(config, masters);
        session.onClose(() => (dialling = undefined));
        return session;
      } catch (error) {
        if (errorCode(error) === 'unreachable' && performance.now() < until) continue;
        dialling = undefined;
        throw error;
      }
    }
  };
  return repeating(() => (dialling ??= dial()));
}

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
