import { type Dict, float, toValue, truthy, type Value } from '@salt-ts/core/internal';
import type { Outcome } from '@salt-ts/catalog/internal';

/** What came of one state. */
export interface Report {
  readonly result: boolean | null;
  readonly changes: Value;
  readonly comment: string;
  readonly name?: Value | undefined;
  readonly warnings?: readonly string[] | undefined;
  /** Further keys of the return. */
  readonly extra?: Outcome['extra'];
  /** The state's function was unknown or lacked an argument. Salt's return then has no `__id__` or `__sls__`. */
  readonly rejected?: boolean;
}

export function reportOf({ result, comment, changes, name, warnings, extra }: Outcome): Report {
  return { result, comment, changes: changes === undefined ? new Map() : toValue(changes), name, warnings, extra };
}

export function unchanged(result: boolean, comment: string, extra?: Report['extra']): Report {
  return { result, comment, changes: new Map(), extra };
}

export function hasChanges(report: Report): boolean {
  return truthy(report.changes);
}

export interface Timing {
  readonly startedAt: number;
  /** In milliseconds. */
  readonly duration: number;
}

/** A state's return, with Salt's keys. */
export function returnOf(chunk: Dict, report: Report, runNumber: number, timing: Timing): Dict {
  const entry: Dict = new Map();
  entry.set('name', report.name ?? chunk.get('name') ?? null);
  entry.set('changes', report.changes).set('result', report.result).set('comment', report.comment);
  if (report.extra) {
    for (const [key, value] of Object.entries(report.extra)) entry.set(key, toValue(value));
  }
  if (report.warnings?.length) entry.set('warnings', [...report.warnings]);
  if (report.rejected) return entry.set('__run_num__', runNumber);
  entry.set('__sls__', chunk.get('__sls__') ?? null).set('__run_num__', runNumber);
  entry
    .set('start_time', timeOfDay(timing.startedAt))
    .set('duration', float(Math.round(timing.duration * 1000) / 1000));
  return entry.set('__id__', chunk.get('__id__') ?? null);
}

/** Reading a `Date` in local time is slow, and most states start in the same second as the one before. */
let clock = { second: NaN, text: '' };

/** Microseconds since the epoch are too many for `Date`, which gives only the local hour, minute and second. */
function timeOfDay(epochMs: number): string {
  const second = Math.floor(epochMs / 1000);
  if (second !== clock.second) {
    const date = new Date(epochMs);
    const parts = [date.getHours(), date.getMinutes(), date.getSeconds()];
    clock = { second, text: parts.map((part) => String(part).padStart(2, '0')).join(':') };
  }
  return `${clock.text}.${String(Math.floor((epochMs % 1000) * 1000)).padStart(6, '0')}`;
}
