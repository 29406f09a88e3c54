import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import type { Standing } from './live.js';

const firstLine = (value: Value | undefined): string =>
  str(value ?? '')
    .trim()
    .split('\n')[0] ?? '';

/** A state's return as `ID: comment`, if it failed. */
export function failureOf(entry: Value): string | undefined {
  if (!isDict(entry) || entry.get('result') !== false || !entry.has('__run_num__')) return undefined;
  return `${firstLine(entry.get('__id__') ?? entry.get('name'))}: ${firstLine(entry.get('comment'))}`;
}

/** Turns the starts and ends of a run's states into its standing after each. */
export function followRun(
  report: (standing: Standing) => void,
): (id: Value | undefined, total: number, entry?: Dict) => void {
  let done = 0;
  return (id, total, entry) => {
    if (entry) done += 1;
    const failure = entry && failureOf(entry);
    report({
      done: Math.min(done, total),
      total,
      running: firstLine(id),
      failures: failure === undefined ? [] : [failure],
    });
  };
}
