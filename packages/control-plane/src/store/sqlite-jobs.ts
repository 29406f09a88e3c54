import { setImmediate as nextTurn } from 'node:timers/promises';
import { asBuffer } from '@salt-ts/transport/internal';
import type { Database } from './database.js';
import { type Blob, LOAD, pack, RESULT, unpack, unpackIfAny } from './records.js';
import type { JobLoad, JobMinion, JobResult, JobStatus, JobStore, JobTerms, OpenJob, PruneLimits } from './store.js';

const PAGE = 200;
const PRUNE_STEP_MS = 20;
const AMONG = 'IN (SELECT value FROM json_each(?))';

/** The job cache in `master.db`. */
export class SqliteJobs implements JobStore {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  addJob(load: JobLoad, minions: ReadonlyMap<string, JobStatus>, terms: JobTerms): Promise<boolean> {
    const { ticket = null, deliverUntil, sealedOrder } = terms;
    const row = [load.jid, Date.now(), pack(load), ticket, deliverUntil, sealedOrder ? asBuffer(sealedOrder) : null];
    const statuses = JSON.stringify([...minions]);
    return this.#db.write(() => {
      const insert = `INSERT INTO jobs (jid, created, load, ticket, deliver_until, sealed_order)
        VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (jid) DO NOTHING`;
      if (this.#db.change(insert, ...row) === 0) return false;
      const fill = 'INSERT INTO job_minions SELECT ?, value ->> 0, value ->> 1, NULL FROM json_each(?)';
      this.#db.change(fill, load.jid, statuses);
      return true;
    });
  }

  addFinishedJob(load: JobLoad, id: string, result: JobResult, origin: string): Promise<boolean> {
    const [packedLoad, packedResult] = [pack(load), pack(result)];
    return this.#db.write(() => {
      const insert =
        'INSERT INTO jobs (jid, created, origin, load) VALUES (?, ?, ?, ?) ON CONFLICT (origin) DO NOTHING';
      if (this.#db.change(insert, load.jid, Date.now(), origin, packedLoad) === 0) return false;
      return this.#db.change("INSERT INTO job_minions VALUES (?, ?, 'returned', ?)", load.jid, id, packedResult) === 1;
    });
  }

  addResult(jid: string, id: string, result: JobResult): Promise<'stored' | 'repeated' | 'unknown'> {
    const packed = pack(result);
    return this.#db.write(() => {
      const update = `UPDATE job_minions SET status = 'returned', result = ?
        WHERE jid = ? AND minion = ? AND status NOT IN ('returned', 'unaccepted')`;
      if (this.#db.change(update, packed, jid, id) === 1) return 'stored';
      const select = "SELECT 1 FROM job_minions WHERE jid = ? AND minion = ? AND status = 'returned'";
      return this.#db.rows(select, jid, id).length > 0 ? 'repeated' : 'unknown';
    });
  }

  setStatus(jid: string, ids: readonly string[], status: JobStatus, from: readonly JobStatus[]): Promise<string[]> {
    const update = `UPDATE job_minions SET status = ? WHERE jid = ? AND minion ${AMONG} AND status ${AMONG} RETURNING minion`;
    const among = [JSON.stringify(ids), JSON.stringify(from)];
    return this.#db.write(() =>
      this.#db.rows<{ minion: string }>(update, status, jid, ...among).map(({ minion }) => minion),
    );
  }

  async job(jid: string): Promise<JobLoad | undefined> {
    return unpackIfAny(LOAD, this.#db.rows<{ load: Blob }>('SELECT load FROM jobs WHERE jid = ?', jid)[0]?.load);
  }

  async jobTerms(jid: string): Promise<JobTerms | undefined> {
    const select = 'SELECT deliver_until, sealed_order FROM jobs WHERE jid = ?';
    const [row] = this.#db.rows<{ deliver_until: number; sealed_order: Blob | null }>(select, jid);
    const sealedOrder = row?.sealed_order ? new Uint8Array(row.sealed_order) : undefined;
    return row && { deliverUntil: row.deliver_until, sealedOrder };
  }

  async jidOfTicket(ticket: string): Promise<string | undefined> {
    return this.#db.rows<{ jid: string }>('SELECT jid FROM jobs WHERE ticket = ?', ticket)[0]?.jid;
  }

  async *jobs(): AsyncIterable<JobLoad> {
    for (let below: string | undefined = 'z'; below !== undefined; await nextTurn()) {
      const select = `SELECT jid, load FROM jobs WHERE jid < ? ORDER BY jid DESC LIMIT ${PAGE}`;
      const page: { jid: string; load: Blob }[] = this.#db.rows(select, below);
      for (const { load } of page) yield unpack(LOAD, load);
      below = page[PAGE - 1]?.jid;
    }
  }

  async jobMinions(jid: string, only?: readonly string[]): Promise<JobMinion[]> {
    const select = `SELECT minion, status, result FROM job_minions WHERE jid = ? ${only ? `AND minion ${AMONG}` : ''} ORDER BY minion`;
    const parameters = only ? [jid, JSON.stringify(only)] : [jid];
    const rows = this.#db.rows<{ minion: string; status: JobStatus; result: Blob | null }>(select, ...parameters);
    return rows.map(({ minion, status, result }) => ({ id: minion, status, result: unpackIfAny(RESULT, result) }));
  }

  async openJobs(id: string): Promise<OpenJob[]> {
    const select = `SELECT jid, status FROM job_minions
      WHERE minion = ? AND status IN ('waiting', 'awaited', 'running') ORDER BY jid`;
    return this.#db.rows<OpenJob>(select, id);
  }

  async pruneJobs({ before, runningBefore, maxBytes }: PruneLimits): Promise<void> {
    const now = Date.now();
    const expire = 'UPDATE jobs SET sealed_order = NULL WHERE sealed_order IS NOT NULL AND deliver_until < ?';
    await this.#db.write(() => this.#db.change(expire, now));

    // The newest job stays whatever its size, and the work is cut into short steps.
    const following =
      'SELECT jid, created, deliver_until FROM jobs WHERE (created, jid) > (?, ?) ORDER BY 2, 1 LIMIT 2';
    const has = (jid: string, status: JobStatus): boolean =>
      this.#db.rows('SELECT 1 FROM job_minions WHERE jid = ? AND status = ? LIMIT 1', jid, status).length > 0;
    let passed = { created: -1, jid: '' };
    const dropSome = (): boolean => {
      for (const until = performance.now() + PRUNE_STEP_MS; performance.now() < until;) {
        const [job, newer] = this.#db.rows<typeof passed & { deliver_until: number }>(
          following,
          passed.created,
          passed.jid,
        );
        if (!job || !(job.created < before || (newer && this.#usedBytes() > maxBytes))) return false;
        passed = job;
        if (job.created >= runningBefore && has(job.jid, 'running')) continue;
        if (job.deliver_until >= now && (has(job.jid, 'waiting') || has(job.jid, 'awaited'))) continue;
        this.#db.change('DELETE FROM job_minions WHERE jid = ?', job.jid);
        this.#db.change('DELETE FROM jobs WHERE jid = ?', job.jid);
      }
      return true;
    };
    while (await this.#db.write(dropSome));
  }

  #usedBytes(): number {
    const used =
      'SELECT (page_count - freelist_count) * page_size AS bytes FROM pragma_page_count, pragma_freelist_count, pragma_page_size';
    return this.#db.rows<{ bytes: number }>(used)[0]?.bytes ?? 0;
  }
}
