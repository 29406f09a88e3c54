import { randomInt } from 'node:crypto';
import { SaltError } from '@salt-ts/core/internal';
import { asBuffer } from '@salt-ts/transport/internal';
import { inBatches } from './batches.js';
import { InDoubt, type Postgres } from './postgres.js';
import { prunePostgresJobs } from './postgres-pruning.js';
import { type Blob, LOAD, pack, RESULT, unpack, unpackIfAny } from './records.js';
import type { JobLoad, JobMinion, JobResult, JobStatus, JobStore, JobTerms, OpenJob, PruneLimits } from './store.js';

const PAGE = 200;
const RETURNABLE: readonly JobStatus[] = ['waiting', 'awaited', 'running', 'unmatched', 'offline', 'died'];

interface Step {
  readonly jid: string;
  readonly id: string;
  readonly status: JobStatus;
  readonly from: readonly JobStatus[];
  readonly result?: Buffer;
}

const newStamp = (): number => randomInt(2 ** 48 - 1);

/** The job cache in PostgreSQL. */
export class PostgresJobs implements JobStore {
  readonly #db: Postgres;
  readonly #step = inBatches((steps: Step[]) => this.#takeSteps(steps), {
    keyOf: ({ jid, id }) => jid + id,
    bytesOf: ({ result }) => result?.length ?? 0,
  });
  readonly #readOpenJobs = inBatches((ids: string[]) => this.#openJobsOf(ids));
  /** Every minion of a job asks for these at the same moment. */
  readonly #readLoad = this.#byJid('load', ({ load }: { load: Blob }) => unpack(LOAD, load));
  readonly #readTerms = this.#byJid(
    'deliver_until, sealed_order',
    (row: { deliver_until: number; sealed_order: Buffer | null }): JobTerms => ({
      deliverUntil: row.deliver_until,
      sealedOrder: row.sealed_order ?? undefined,
    }),
  );
  readonly #reading = new Map<string, Promise<unknown>>();

  constructor(db: Postgres) {
    this.#db = db;
  }

  async addJob(load: JobLoad, minions: ReadonlyMap<string, JobStatus>, terms: JobTerms): Promise<boolean> {
    const { ticket = null, deliverUntil, sealedOrder } = terms;
    const adding = this.#db.rows(
      `WITH job AS (
         INSERT INTO jobs (jid, created, load, ticket, deliver_until, sealed_order, stamp)
         VALUES ($1, $2, $3, $4, $5, $6, $7)
         ON CONFLICT (jid) DO UPDATE SET stamp = $7 WHERE jobs.stamp = $7 RETURNING jid
       ), filled AS (
         INSERT INTO job_minions (jid, minion, status) SELECT * FROM job, unnest($8::text[], $9::text[])
         ON CONFLICT DO NOTHING
       ) SELECT FROM job`,
      load.jid,
      Date.now(),
      pack(load),
      ticket,
      deliverUntil,
      sealedOrder && asBuffer(sealedOrder),
      newStamp(),
      [...minions.keys()],
      [...minions.values()],
    );
    const rows = await adding.catch((error: unknown) => {
      if (!(error instanceof InDoubt)) throw error;
      throw new SaltError(
        'store-failed',
        `job ${load.jid} may have been stored, and would then run: ${error.message}`,
        {
          help: 'once PostgreSQL is back, see "salt-run jobs.status"',
        },
      );
    });
    return rows.length > 0;
  }

  async addFinishedJob(load: JobLoad, id: string, result: JobResult, origin: string): Promise<boolean> {
    const rows = await this.#db.rows(
      `WITH job AS (
         INSERT INTO jobs (jid, created, origin, load, stamp) VALUES ($1, $2, $3, $4, $5)
         ON CONFLICT (origin) DO UPDATE SET stamp = $5 WHERE jobs.stamp = $5 RETURNING jid
       ), filled AS (
         INSERT INTO job_minions (jid, minion, status, result) SELECT jid, $6, 'returned', $7 FROM job
         ON CONFLICT DO NOTHING
       ) SELECT FROM job`,
      load.jid,
      Date.now(),
      origin,
      pack(load),
      newStamp(),
      id,
      pack(result),
    );
    return rows.length > 0;
  }

  async addResult(jid: string, id: string, result: JobResult): Promise<'stored' | 'repeated' | 'unknown'> {
    if (await this.#step({ jid, id, status: 'returned', from: RETURNABLE, result: pack(result) })) return 'stored';
    const select = "SELECT FROM job_minions WHERE jid = $1 AND minion = $2 AND status = 'returned'";
    return (await this.#db.rows(select, jid, id)).length > 0 ? 'repeated' : 'unknown';
  }

  async setStatus(
    jid: string,
    ids: readonly string[],
    status: JobStatus,
    from: readonly JobStatus[],
  ): Promise<string[]> {
    const moved = await Promise.all(
      ids.map(async (id) => {
        // A job that is acknowledged after the minion listed what it holds must not be read as one that it has lost.
        await this.#reading.get(id);
        return this.#step({ jid, id, status, from });
      }),
    );
    return ids.filter((_id, index) => moved[index]);
  }

  job(jid: string): Promise<JobLoad | undefined> {
    return this.#readLoad(jid);
  }

  jobTerms(jid: string): Promise<JobTerms | undefined> {
    return this.#readTerms(jid);
  }

  async jidOfTicket(ticket: string): Promise<string | undefined> {
    return (await this.#db.rows<{ jid: string }>('SELECT jid FROM jobs WHERE ticket = $1', ticket))[0]?.jid;
  }

  async *jobs(): AsyncIterable<JobLoad> {
    for (let below: string | undefined = 'z'; below !== undefined;) {
      const select = `SELECT jid, load FROM jobs WHERE jid < $1 ORDER BY jid DESC LIMIT ${PAGE}`;
      const page: { jid: string; load: Blob }[] = await this.#db.rows(select, below);
      for (const { load } of page) yield unpack(LOAD, load);
      below = page[PAGE - 1]?.jid;
    }
  }

  async jobMinions(jid: string, only?: readonly string[]): Promise<JobMinion[]> {
    const select = `SELECT minion, status, result FROM job_minions
      WHERE jid = $1 AND ($2::text[] IS NULL OR minion = ANY ($2)) ORDER BY minion`;
    const rows = await this.#db.rows<{ minion: string; status: JobStatus; result: Blob | null }>(select, jid, only);
    return rows.map(({ minion, status, result }) => ({ id: minion, status, result: unpackIfAny(RESULT, result) }));
  }

  openJobs(id: string): Promise<OpenJob[]> {
    const read = this.#readOpenJobs(id);
    const over: Promise<unknown> = read
      .catch(() => {})
      .then(() => this.#reading.get(id) === over && this.#reading.delete(id));
    this.#reading.set(id, over);
    return read;
  }

  /** The jobs that may still be sent, each with those of the minions that have this status. Oldest first. */
  deliverable(ids: readonly string[], status: OpenJob['status']): Promise<{ jid: string; ids: string[] }[]> {
    const select = `SELECT jid, array_agg(minion) AS ids FROM jobs JOIN job_minions USING (jid)
      WHERE sealed_order IS NOT NULL AND deliver_until >= $1 AND status = $2 AND minion = ANY ($3)
      GROUP BY jid ORDER BY jid`;
    return this.#db.rows(select, Date.now(), status, ids);
  }

  /** The jobs that are past their deadline, each with those of the minions that have not acknowledged it. */
  lapsed(ids: readonly string[]): Promise<{ jid: string; ids: string[] }[]> {
    const select = `SELECT jid, array_agg(minion) AS ids FROM job_minions JOIN jobs USING (jid)
      WHERE status IN ('waiting', 'awaited') AND minion = ANY ($1) AND deliver_until < $2 GROUP BY jid`;
    return this.#db.rows(select, ids, Date.now());
  }

  pruneJobs(limits: PruneLimits): Promise<void> {
    return prunePostgresJobs(this.#db, limits);
  }

  #byJid<Row, T>(columns: string, parse: (row: Row) => T): (jid: string) => Promise<T | undefined> {
    const read = inBatches(async (jids: string[]) => {
      const select = `SELECT jid, ${columns} FROM jobs WHERE jid = ANY ($1)`;
      const rows = await this.#db.rows<Row & { jid: string }>(select, [...new Set(jids)]);
      const found = new Map(rows.map((row) => [row.jid, row]));
      return jids.map((jid) => found.get(jid));
    });
    // Apart from the batch, so that a damaged row fails only its own job.
    return (jid) => read(jid).then((row) => row && parse(row));
  }

  async #takeSteps(steps: Step[]): Promise<boolean[]> {
    // The results go as one value, since the client writes an array of them as text, at twice the size.
    let end = 0;
    const starts = steps.map(({ result }) => result && (end += result.length) - result.length + 1);
    const taken = await this.#db.rows<{ place: number }>(
      `UPDATE job_minions SET status = step.status, stamp = $1, result = substring($2::bytea, start, size)
       FROM unnest($3::text[], $4::text[], $5::text[], $6::text[], $7::int[], $8::int[])
         WITH ORDINALITY AS step (jid, minion, status, before, start, size, place)
       WHERE job_minions.jid = step.jid AND job_minions.minion = step.minion
         AND (job_minions.status = ANY (string_to_array(before, ' ')) OR stamp = $1)
       RETURNING place`,
      newStamp(),
      Buffer.concat(steps.flatMap(({ result }) => result ?? [])),
      ...(['jid', 'id', 'status'] as const).map((field) => steps.map((step) => step[field])),
      steps.map(({ from }) => from.join(' ')),
      starts,
      steps.map(({ result }) => result?.length),
    );
    const places = new Set(taken.map(({ place }) => place));
    return steps.map((_step, index) => places.has(index + 1));
  }

  async #openJobsOf(ids: string[]): Promise<OpenJob[][]> {
    const select = `SELECT minion, json_agg(json_build_object('jid', jid, 'status', status) ORDER BY jid) AS jobs
      FROM job_minions WHERE minion = ANY ($1) AND status IN ('waiting', 'awaited', 'running') GROUP BY minion`;
    const rows = await this.#db.rows<{ minion: string; jobs: OpenJob[] }>(select, ids);
    const found = new Map(rows.map(({ minion, jobs }) => [minion, jobs]));
    return ids.map((id) => found.get(id) ?? []);
  }
}
