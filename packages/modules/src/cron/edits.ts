import { SaltError } from '@salt-ts/core/internal';
import type { Crontab, Job } from './crontab.js';

export const TIME_FIELDS = ['minute', 'hour', 'daymonth', 'month', 'dayweek'] as const;
/** What `random` picks from. Every month has a 28th. */
const RANGES = [
  [0, 59],
  [0, 23],
  [1, 28],
  [1, 12],
  [0, 6],
] as const;

export interface Edit {
  readonly tab: Crontab;
  readonly status: 'new' | 'updated' | 'present' | 'removed' | 'absent';
}

export function changesTab({ status }: Edit): boolean {
  return status !== 'present' && status !== 'absent';
}

/** A job with no identifier is known by its command. */
export function isJob(job: Job, { cmd, identifier }: Partial<Pick<Job, 'cmd' | 'identifier'>>): boolean {
  return job.identifier ? job.identifier === identifier?.trim() : job.cmd === cmd?.trim();
}

/** `random`, or a range such as `0:30`, is drawn once and then kept. */
function settleField(field: string, index: number, old: string | undefined): string {
  if (!/^(random|\d+:\d+)$/.test(field)) return field;
  const [low = 0, high = 0] = field === 'random' ? (RANGES[index] ?? []) : field.split(':').map(Number);
  const keeps = old !== undefined && old !== '*' && (field === 'random' || (Number(old) >= low && Number(old) <= high));
  return keeps ? old : String(low + Math.floor(Math.random() * (high - low + 1)));
}

/** A comment or an identifier that is left out stays as it is. */
export function setJob(tab: Crontab, wanted: Job): Edit {
  const old = tab.jobs.find((job) => isJob(job, wanted));
  const job: Job = {
    when: wanted.when.map((field, index) =>
      settleField(field.trim(), index, old?.when.length === 5 ? old.when[index] : undefined),
    ),
    cmd: wanted.cmd.trim(),
    identifier: wanted.identifier?.trim() || old?.identifier,
    comment: wanted.comment?.trim() ?? old?.comment,
    commented: wanted.commented,
  };
  if (!old) return { tab: { ...tab, jobs: [...tab.jobs, job] }, status: 'new' };
  const summary = (one: Job): string =>
    JSON.stringify([one.when, one.cmd, one.identifier, one.comment ?? '', one.commented]);
  if (summary(old) === summary(job)) return { tab, status: 'present' };
  return { tab: { ...tab, jobs: tab.jobs.with(tab.jobs.indexOf(old), job) }, status: 'updated' };
}

export function removeJobs(tab: Crontab, doomed: (job: Job) => boolean): Edit {
  const jobs = tab.jobs.filter((job) => !doomed(job));
  return { tab: { ...tab, jobs }, status: jobs.length < tab.jobs.length ? 'removed' : 'absent' };
}

export function setVariable(tab: Crontab, name: string, value = ''): Edit {
  if (!/^[A-Za-z_][^\s=]*$/.test(name)) throw new SaltError('bad-name', `"${name}" cannot be the name of a variable`);
  // cron takes an empty value only in quotes.
  const text = value.trim() || '""';
  const status = !tab.env.has(name) ? 'new' : tab.env.get(name) === text ? 'present' : 'updated';
  return { tab: { ...tab, env: new Map(tab.env).set(name, text) }, status };
}

export function removeVariable(tab: Crontab, name: string): Edit {
  const env = new Map(tab.env);
  return { status: env.delete(name) ? 'removed' : 'absent', tab: { ...tab, env } };
}
