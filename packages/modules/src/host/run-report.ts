import type { Context } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import { commandReport } from '../file/commands.js';
import type { RunResult } from './run.js';

/** A program's result as a function's return. A failure also fails the job. */
export function runReport({ job }: Pick<Context, 'job'>, result: RunResult): Data {
  if (result.code !== 0) job.retcode = 1;
  return commandReport(result);
}
