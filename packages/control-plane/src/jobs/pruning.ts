import type { Services } from '../services.js';

const DAY_MS = 86_400_000;
/** How long a job is kept for a minion that acknowledged it and has not been heard from since. */
const RUNNING_MS = 30 * DAY_MS;
/** More than a time service ever corrects. */
const JUMP_MS = 60_000;

/**
 * Gives the way to prune the job cache. A clock that leaps ahead makes every job look old, so no job goes for its age
 * until the clock has run steadily for as long as jobs are kept.
 */
export function jobPruner({ config, log, store }: Pick<Services, 'config' | 'log' | 'store'>): () => Promise<void> {
  const seconds = config.opts.has('keep_jobs') ? config.number('keep_jobs') * 3600 : config.number('keep_jobs_seconds');
  const keepMs = seconds * 1000;
  let offset: number | undefined;
  let holdUntil = 0;

  /** At the start, only the newest job tells what the time was before. */
  async function leap(): Promise<number> {
    if (offset !== undefined) return Date.now() - performance.now() - offset;
    for await (const { jid } of store.jobs()) {
      const age = Date.now() - Date.parse(jid.replace(/^(....)(..)(..)(..)(..)(..).*/, '$1-$2-$3T$4:$5:$6Z'));
      return age > keepMs ? age : 0;
    }
    return 0;
  }

  return async () => {
    const ahead = await leap();
    offset = Date.now() - performance.now();
    if (keepMs > 0 && ahead > JUMP_MS) {
      holdUntil = performance.now() + keepMs;
      log.info(`${Math.round(ahead / 1000)} s have passed unseen, so old jobs are kept for another ${seconds} s`);
    }
    const trustsClock = performance.now() >= holdUntil;
    await store.pruneJobs({
      before: keepMs > 0 && trustsClock ? Date.now() - keepMs : 0,
      runningBefore: trustsClock ? Date.now() - Math.max(RUNNING_MS, keepMs) : 0,
      maxBytes: config.number('job_cache_max_size') * 2 ** 20 || Infinity,
    });
  };
}
