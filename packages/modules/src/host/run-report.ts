import type { Context } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import type { RunResult } from './run.js';

/** A program's result as a function's return. A failure also fails the job. */
export function runReport({ job }: Pick<Context, 'job'>, { code, stdout, stderr }: RunResult): Data {
  if (code !== 0) job.retcode = 1;
  return { retcode: code, stdout: stdout.trimEnd(), stderr: stderr.trimEnd() };
}
