import { Worker } from 'node:worker_threads';
import type { DiffJob } from './diff/differ.js';
import type { MinionDiff } from './diff/report.js';

/** One minion's states then die young. With the default, copying them takes a fifth of the time. */
const LIMITS = { maxYoungGenerationSizeMb: 192 };

/** Has another thread take minions from the job. */
export function startDiffThread(job: DiffJob): Promise<MinionDiff[]> {
  return new Promise((resolve, reject) => {
    new Worker(new URL('./entries/diff-worker.js', import.meta.url), { workerData: job, resourceLimits: LIMITS })
      .once('message', resolve)
      .once('error', reject)
      .once('exit', (code) => reject(new Error(`a thread of the diff ended with status ${code}`)));
  });
}
