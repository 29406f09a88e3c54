import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '@salt-ts/core/internal';
import type { Master } from './master.js';

const KEYS_PER_TURN = 200;

/** Does the periodic work, now and every `loop_interval`. Returns the way to stop. */
export function startUpkeep(master: Master): () => void {
  let isRunning = false;
  const run = (): void => {
    if (isRunning) return;
    isRunning = true;
    Promise.all([pruneJobs(master), recheckKeys(master), master.access.tokens.prune()])
      .catch((error: unknown) => master.log.error(`upkeep failed: ${messageOf(error)}`))
      .finally(() => (isRunning = false));
  };
  run();
  const timer = setInterval(run, Math.max(1, master.config.number('loop_interval')) * 1000);
  return () => clearInterval(timer);
}

function pruneJobs({ config, store }: Master): Promise<void> {
  const seconds = config.opts.has('keep_jobs') ? config.number('keep_jobs') * 3600 : config.number('keep_jobs_seconds');
  return store.pruneJobs({
    before: seconds > 0 ? Date.now() - seconds * 1000 : 0,
    maxBytes: config.number('job_cache_max_size') * 2 ** 20 || Infinity,
  });
}

/** Catches what watching the folders misses, as on a network file system. */
async function recheckKeys({ admission }: Master): Promise<void> {
  for (const [index, id] of admission.connectedIds().entries()) {
    if (index % KEYS_PER_TURN === 0) await nextTurn();
    admission.enforce(id);
  }
}
