import { floatRepr, truthy } from '@salt-ts/core/internal';
import type { NestedSettings } from '../nested.js';
import { showsTimes } from './entry.js';
import type { StateResult } from './results.js';

export interface Tally {
  readonly results: readonly StateResult[];
  readonly changed: number;
  /** States whose warnings were shown in full. */
  readonly warned: number;
}

/** Parallel states overlap, so only the longest of them counts. */
function runTime(results: readonly StateResult[]): number {
  let [serial, parallel] = [0, 0];
  for (const { fields, milliseconds } of results) {
    if (fields.has('__parallel__')) parallel = Math.max(parallel, milliseconds);
    else serial += milliseconds;
  }
  return serial + parallel;
}

export function summaryLines(
  host: string,
  { results, changed, warned }: Tally,
  { opts, paint }: NestedSettings,
): string[] {
  const countOf = (wanted: boolean | null): number =>
    results.reduce((sum, one) => sum + (one.result === wanted ? one.count : 0), 0);
  const [passed, failed, pending] = [countOf(true), countOf(false), countOf(null)];
  const total = passed + failed + pending;
  const width = 'Succeeded: '.length + (total > 0 ? String(Math.max(passed, failed, pending, warned)).length : 0);
  const rule = '-'.repeat(width);
  const row = (title: string, value: number | string): string =>
    `${title}: ${String(value).padStart(width - title.length - 2)}`;
  const failColor = failed > 0 ? 'RED' : 'CYAN';
  const notes = [
    pending > 0 && paint('LIGHT_YELLOW', `unchanged=${pending}`),
    changed > 0 && paint('GREEN', `changed=${changed}`),
  ].filter(Boolean);
  const lines = [
    paint('CYAN', `\nSummary for ${host}\n${rule}`),
    paint('GREEN', row('Succeeded', passed + pending)) + (notes.length > 0 ? ` (${notes.join(', ')})` : ''),
    paint(failColor, row('Failed', failed)),
  ];
  if (truthy(opts.get('state_output_pct')) && total > 0) {
    const percent = (count: number): string => floatRepr(Number(((count / total) * 100).toFixed(2)));
    lines.push(
      paint('GREEN', row('Success %', percent(passed + pending))),
      paint(failColor, row('Failure %', percent(failed))),
    );
  }
  if (warned > 0) lines.push(paint('LIGHT_RED', row('Warnings', warned)));
  lines.push(paint('CYAN', `${rule}\nTotal states run: ${String(total).padStart(width - 7)}`));
  if (showsTimes(opts)) {
    const time = runTime(results);
    const [amount, unit] = time > 999 ? [time / 1000, 's'] : [time, 'ms'];
    lines.push(paint('CYAN', `Total run time: ${amount.toFixed(3).padStart(width - 5)} ${unit}`));
  }
  return lines;
}
