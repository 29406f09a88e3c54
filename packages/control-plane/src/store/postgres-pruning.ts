import { LOCKS, type Postgres } from './postgres.js';
import type { PruneLimits } from './store.js';

const JOBS_PER_STEP = 50;
/** What a row costs beside its values, with its indexes. */
const ROW_BYTES = 150;

const has = (statuses: string): string =>
  `EXISTS (SELECT FROM job_minions WHERE job_minions.jid = jobs.jid AND status IN (${statuses}))`;

/** Does `JobStore.pruneJobs` in short steps. It stops when another master is at it. */
export async function prunePostgresJobs(db: Postgres, { before, runningBefore, maxBytes }: PruneLimits): Promise<void> {
  const now = Date.now();
  await db.rows('UPDATE jobs SET sealed_order = NULL WHERE sealed_order IS NOT NULL AND deliver_until < $1', now);
  const { created = 0, jid = '' } = (await newestOverSize(db, maxBytes)) ?? {};
  const drop = `WITH old AS (
      SELECT jid FROM jobs
      WHERE (SELECT pg_try_advisory_xact_lock(${LOCKS.pruning}, 0)) AND (created, jid) <= ($1, $2)
        AND NOT (created >= $3 AND ${has("'running'")})
        AND NOT (deliver_until >= $4 AND ${has("'waiting', 'awaited'")})
      ORDER BY created, jid LIMIT ${JOBS_PER_STEP}
    ), results AS (DELETE FROM job_minions WHERE jid IN (TABLE old))
    DELETE FROM jobs WHERE jid IN (TABLE old) RETURNING jid`;
  const last = created >= before ? [created, jid] : [Math.ceil(before), ''];
  while ((await db.rows(drop, ...last, Math.ceil(runningBefore), now)).length === JOBS_PER_STEP);
}

/** The newest job that has to go for the rest to fit. The very newest stays whatever its size. */
async function newestOverSize(db: Postgres, maxBytes: number): Promise<{ created: number; jid: string } | undefined> {
  // The files do not shrink when rows go, so their size only tells when there is no need to add up.
  const onDisk = "SELECT pg_total_relation_size('jobs') + pg_total_relation_size('job_minions') AS bytes";
  if (((await db.rows<{ bytes: number }>(onDisk))[0]?.bytes ?? 0) <= maxBytes) return undefined;
  const sizeOf = (column: string): string => `coalesce(pg_column_size(${column}), 0)`;
  const [job] = await db.rows<{ created: number; jid: string }>(
    `SELECT created, jid FROM (
       SELECT created, jid, row_number() OVER newer AS place,
         sum(${ROW_BYTES} + ${sizeOf('load')} + ${sizeOf('sealed_order')} + coalesce(bytes, 0)) OVER newer AS total
       FROM jobs LEFT JOIN (SELECT jid, sum(${ROW_BYTES} + ${sizeOf('result')}) AS bytes FROM job_minions GROUP BY jid) r
         USING (jid)
       WINDOW newer AS (ORDER BY created DESC, jid DESC)
     ) sized WHERE total > $1 AND place > 1 ORDER BY place LIMIT 1`,
    maxBytes,
  );
  return job;
}
