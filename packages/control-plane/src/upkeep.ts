import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '@salt-ts/core/internal';
import { jobPruner } from './jobs/pruning.js';
import type { Master } from './master.js';

const KEYS_PER_TURN = 200;

/** Does the periodic work, now and every `loop_interval`. Returns the way to stop. */
export function startUpkeep(master: Master): () => void {
  const pruneJobs = jobPruner(master);
  let isRunning = false;
  let isStopped = false;
  const run = (): void => {
    if (isRunning) return;
    isRunning = true;
    Promise.all([pruneJobs(), recheckKeys(master), master.access.tokens.prune()])
      // Work that a stop cuts short is done after the next start.
      .catch((error: unknown) => isStopped || master.log.error(`upkeep failed: ${messageOf(error)}`))
      .finally(() => (isRunning = false));
  };
  run();
  const timer = setInterval(run, Math.max(1, master.config.number('loop_interval')) * 1000);
  return () => {
    isStopped = true;
    clearInterval(timer);
  };
}

/** Catches what watching the folders misses, as on a network file system, and a cluster's notice that failed. */
async function recheckKeys({ admission, keys }: Master): Promise<void> {
  const ids = admission.connectedIds();
  await keys.refresh(ids);
  for (const [index, id] of ids.entries()) {
    if (index % KEYS_PER_TURN === 0) await nextTurn();
    admission.enforce(id);
  }
}
