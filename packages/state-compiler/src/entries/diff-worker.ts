import { parentPort, workerData } from 'node:worker_threads';
import { type DiffJob, diffMinions } from '../diff/differ.js';

void diffMinions(workerData as DiffJob).then((diffs) => parentPort?.postMessage(diffs));
