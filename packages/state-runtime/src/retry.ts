import { setTimeout as sleep } from 'node:timers/promises';
import { isDict, type Logger, numeric, repr, type Value } from '@salt-ts/core/internal';
import type { Report } from './report.js';

export interface RetryPolicy {
  readonly until: boolean;
  readonly attempts: number;
  /** In seconds, as is `splay`, the most that is added at random. */
  readonly interval: number;
  readonly splay: number;
}

/** Reads the `retry` argument. As in Salt, what is missing or malformed has its default. */
export function retryPolicy(argument: Value, log: Logger): RetryPolicy {
  if (!isDict(argument) && argument !== true) log.warning('retry takes a dict or True, so its defaults are used');
  const given = isDict(argument) ? argument : new Map<Value, Value>();
  const number = (key: string, fallback: number): number => {
    const value = numeric(given.get(key));
    if (value === undefined && given.has(key)) log.warning(`"${key}" of retry is not a number, so ${fallback} is used`);
    return Number(value ?? fallback);
  };
  return {
    until: given.get('until') !== false,
    attempts: number('attempts', 2),
    interval: number('interval', 30),
    splay: number('splay', 0),
  };
}

export async function withRetries(policy: RetryPolicy, attempt: () => Promise<Report>): Promise<Report> {
  const history: string[] = [];
  for (;;) {
    const report = await attempt();
    if (report.rejected || report.result === policy.until || history.length + 1 >= policy.attempts) {
      return { ...report, comment: [...history, report.comment].join('\n') };
    }
    history.push(`Attempt ${history.length + 1} gave ${repr(report.result)}: ${report.comment}`);
    await sleep((policy.interval + Math.random() * policy.splay) * 1000);
  }
}

export function describeRetries({ until, attempts, interval, splay }: RetryPolicy): string {
  const pause = splay > 0 ? `${interval} to ${interval + splay}` : `${interval}`;
  return `It would be tried up to ${attempts} times, ${pause} seconds apart, until its result is ${repr(until)}.`;
}
