import fs from 'node:fs';
import type { JobMinion, JobStore } from '../../packages/control-plane/src/store/store.js';
import { equals, str } from '../../packages/core/src/internal.js';
import type { Harm } from './faults.js';
import type { Site } from './site.js';
import type { Job } from './workload.js';

interface Run {
  job: Job;
  id: string;
  stored: JobMinion | undefined;
  began: number;
  ended: number;
}

/** How often each line of a side effect was written. */
function sideEffects(output: string) {
  const counts = new Map<string, number>();
  for (const [mark] of fs.readFileSync(output, 'utf8').matchAll(/(began|ended) job-[\w-]+$/gm))
    counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return counts;
}

/** What became of a job on one minion. A word in capitals is a breach of the promise. */
function fateOf({ job, id, stored, began, ended }: Run, harm: Harm) {
  if (began > 1) return 'RAN TWICE';
  if (job.refusal?.includes('may have been stored')) return 'not confirmed, as PostgreSQL did not answer';
  if (job.refusal) return began === 0 ? 'refused while the store was full or away' : 'RAN THOUGH REFUSED';
  const told = job.told.get(id);
  if (!stored || !told) return 'LOST';
  const { status, result } = stored;
  const isSettled = told.status !== 'silent' && told.status !== 'lost';
  if (isSettled && (told.status !== status || !equals(told.return ?? null, result?.return ?? null)))
    return 'CHANGED AFTER THE OPERATOR WAS TOLD';
  if (status === 'offline') return began > 0 ? 'RAN THOUGH OFFLINE' : job.waitsForOffline ? 'DID NOT WAIT' : 'offline';

  const name = `${id}/${job.jid}`;
  const overlaps = (span: { id: string; from: number; until: number }) =>
    span.id === id && span.until > Number(job.sentAt) && (!isSettled || span.from < told.at);
  if (status === 'died') {
    if (harm.spooledReturns.has(name)) return 'LOST FROM THE SPOOL';
    // A job's own process, once it is started, outlives the daemon.
    const needsDaemon = job.kind === 'light' || began === 0;
    if (!(needsDaemon && harm.stops.some(overlaps)) && !harm.killedJobs.has(name)) return 'LOST';
    return began === 0 ? 'died before its side effect' : 'died after its side effect';
  }
  if (!result) return 'LEFT OPEN';

  const text = str(result.return);
  if (result.success) {
    const isOwn = job.kind === 'light' || text.includes(job.key);
    return isOwn && began === 1 && (job.kind === 'light' || ended === 1) ? 'returned' : 'WRONG RETURN';
  }
  if (text.includes('started before')) return 'SENT AGAIN AFTER IT HAD STARTED';
  if (harm.killedJobs.has(name) && text.includes('ended by SIGKILL')) return 'returned that its process was killed';
  if (harm.truncatedReturns.has(name) && text.includes('damaged')) return 'returned that its return was truncated';
  if (job.kind === 'state' && /no space|ENOSPC/i.test(text) && harm.fullDisks.some(overlaps))
    return 'returned that the disk was full';
  if (job.kind === 'state' && /connection to the master was lost|master has been out of reach/.test(text))
    return 'returned that the master was away';
  return 'WRONG RETURN';
}

/** Holds the side effects, the job cache and what the operator was told against each other. */
export async function judge(site: Site, store: JobStore, jobs: Job[], harm: Harm) {
  const effects = new Map(site.hosts.map((host) => [host.name, sideEffects(host.path('output'))]));
  const fates: Record<string, number> = {};
  const breaches = site.hosts.flatMap(({ crashes }) => crashes);
  for (const job of jobs) {
    const rows = job.jid ? await store.jobMinions(job.jid) : [];
    for (const id of job.minions) {
      const [began, ended] = ['began', 'ended'].map((mark) => effects.get(id)?.get(`${mark} ${job.key}`) ?? 0);
      const stored = rows.find((row) => row.id === id);
      const fate = fateOf({ job, id, stored, began, ended }, harm);
      fates[fate] = (fates[fate] ?? 0) + 1;
      if (fate !== fate.toUpperCase()) continue;
      const facts = `began ${began}, ended ${ended}, told ${job.told.get(id)?.status}, stored ${stored?.status}`;
      breaches.push(
        `${fate}: ${job.kind} ${job.key} (${job.jid}) on ${id}: ${facts} ${str(stored?.result?.return ?? '')}`,
      );
    }
  }
  return { fates, breaches };
}
