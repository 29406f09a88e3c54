import { phases, refused, settled, type StateContext } from '@salt-ts/catalog/internal';
import { equals, isDict, type Value } from '@salt-ts/core/internal';
import type { FileArgs } from './args.js';

export interface Accumulator {
  readonly name: string;
  readonly lines: Value[];
  /** The IDs or names of the states that it feeds. */
  readonly consumers: Value[];
}

const MEMO_KEY = 'file.accumulated';

const byFile = ({ job }: StateContext): Map<string, Accumulator[]> | undefined =>
  job.memo.get(MEMO_KEY) as Map<string, Accumulator[]> | undefined;

/** What file.accumulated states have gathered for a file so far in this job. */
export function accumulatorsFor(context: StateContext, filename: string): Accumulator[] {
  return byFile(context)?.get(filename) ?? [];
}

export const accumulated = phases({
  // Gathering touches only the job's memory, and a dry run needs it as much as a real one.
  inspect(context, { name, filename, text }: FileArgs<'accumulated'>) {
    const requisites = ['require_in', 'watch_in'].flatMap((key) => context.low.get(key) ?? []);
    const consumers = requisites.flatMap((one) => (isDict(one) ? [...one.values()] : [one]));
    if (consumers.length === 0) return 'orphan';
    if (text === null) return 'empty';
    const all = accumulatorsFor(context, filename);
    const accumulator = all.find((one) => one.name === name) ?? { name, lines: [], consumers: [] };
    if (!all.includes(accumulator))
      context.job.memo.set(MEMO_KEY, (byFile(context) ?? new Map()).set(filename, [...all, accumulator]));
    accumulator.consumers.push(...consumers);
    for (const line of Array.isArray(text) ? text : [text]) {
      if (!accumulator.lines.some((other) => equals(other, line))) accumulator.lines.push(line);
    }
    return 'gathered';
  },
  plan({ name, filename }, facts) {
    if (facts === 'orphan')
      return refused(`the accumulator "${name}" feeds no state; give it a require_in or watch_in`);
    return facts === 'empty'
      ? refused(`the accumulator "${name}" has no text`)
      : settled(`"${name}" is ready for ${filename}`);
  },
  apply: () => ({ result: true, comment: '' }),
});
