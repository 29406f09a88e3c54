import { isDict, printableLine, str } from '@salt-ts/core/internal';
import { failureOf } from '@salt-ts/output/internal';
import type { Outcome } from '../protocol.js';
import { absenceText } from './job-report.js';

const MAX_NAMED = 8;

function failuresOf({ status, return: value = null, retcode }: Outcome): string[] {
  if (status === 'unmatched') return [];
  if (status !== 'returned') return [absenceText(status).split('\n')[0] ?? ''];
  if (!retcode) return [];
  const states = isDict(value) ? [...value.values()].flatMap((entry) => failureOf(entry) ?? []) : [];
  const text = isDict(value) ? '' : [value].flat().map(str).join(' ').trim().split('\n')[0];
  return states.length > 0 ? states : [text || `exit status ${retcode}`];
}

/** Gathers the minions that failed in the same way, for the end of a run on a terminal. */
export class FailureSummary {
  readonly #minionsByFailure = new Map<string, string[]>();
  #failed = 0;
  #total = 0;

  add(outcome: Outcome): void {
    const failures = failuresOf(outcome);
    this.#total += Number(outcome.status !== 'unmatched');
    this.#failed += Number(failures.length > 0);
    // A message that differs only by the minion's own name is the same failure.
    const ownName = new RegExp(`(?<![\\w.-])${outcome.id.replace(/\W/g, '\\$&')}(?![\\w-])`, 'g');
    for (const failure of new Set(failures.map((text) => text.replace(ownName, '<id>')))) {
      const ids = this.#minionsByFailure.get(failure) ?? [];
      this.#minionsByFailure.set(failure, ids);
      ids.push(outcome.id);
    }
  }

  /** Empty when there was one minion, whose output says it all. */
  text(): string {
    if (this.#total < 2) return '';
    const groups = [...this.#minionsByFailure].sort(([, a], [, b]) => b.length - a.length);
    const lines = groups.flatMap(([failure, ids]) => {
      const more = ids.length > MAX_NAMED ? ` and ${ids.length - MAX_NAMED} more` : '';
      return [`  ✗ ${failure}`, `    on ${ids.length}: ${ids.sort().slice(0, MAX_NAMED).join(', ')}${more}`];
    });
    return ['', `${this.#total - this.#failed} of ${this.#total} minions succeeded.`, ...lines, '']
      .map(printableLine)
      .join('\n');
  }
}
