import { fileURLToPath } from 'node:url';

/** The program that a job's own process runs. */
export const JOB_ENTRY: string = fileURLToPath(new URL('./entries/job.js', import.meta.url));
