import { messageOf } from '@salt-ts/core/internal';
import type { Seal } from '../jobs/seal.js';
import type { Services } from '../services.js';
import type { PostgresJobs } from '../store/postgres-jobs.js';
import type { Line } from './line.js';

const BEATS_PER_SWEEP = 5;

/** Sends this master's minions the jobs that another master stored and then did not get to them, or gives them up. */
export function startRedelivery(
  { keys, log, presence }: Services,
  store: PostgresJobs,
  line: Line,
  seal: Seal,
  timeoutMs: number,
): void {
  async function send(
    ids: readonly string[],
    status: 'waiting' | 'awaited',
    isDue = (_jid: string): boolean => true,
  ): Promise<void> {
    for (const job of ids.length > 0 ? await store.deliverable(ids, status) : []) {
      if (!isDue(job.jid)) continue;
      const { sealedOrder } = (await store.jobTerms(job.jid)) ?? {};
      const order = sealedOrder && (await seal.open(job.jid, sealedOrder));
      if (!order) continue;
      const here = job.ids.filter((id) => presence.jobSession(id));
      const due = status === 'waiting' ? await store.setStatus(job.jid, here, 'awaited', ['waiting']) : here;
      for (const id of due) presence.jobSession(id)?.pushEncoded(order);
    }
  }
  const complain = (error: unknown): void => log.warning(`cannot look for jobs to send: ${messageOf(error)}`);

  // The publisher may have died between storing a job and passing it on. Only our own minions know a second copy.
  const ours = (): string[] => presence.ids().filter((id) => presence.jobSession(id) && keys.publicKey('accepted', id));
  line.on('gone', () => line.isUp && void send(ours(), 'awaited').catch(complain));

  // A publisher that has yet to hear of an arrival leaves the job waiting, after the minion has asked for its jobs.
  const arrivals = new Map<string, number>();
  let isSending = false;
  presence.on('change', (id) => (presence.jobSession(id) ? arrivals.set(id, performance.now()) : arrivals.delete(id)));
  line.on('beat', () => {
    if (isSending) return;
    isSending = true;
    const recent = [...arrivals.keys()];
    for (const [id, time] of arrivals) if (performance.now() - time > timeoutMs) arrivals.delete(id);
    void send(recent, 'waiting')
      .catch(complain)
      .finally(() => (isSending = false));
  });

  // An order can also be lost while no master goes, and a job that was given up on can be stored late.
  let [beats, isSweeping, seen] = [0, false, new Set<string>()];
  line.on('beat', () => {
    if (isSweeping || ++beats % BEATS_PER_SWEEP !== 0) return;
    const before = seen;
    [isSweeping, seen] = [true, new Set()];
    // One that is seen for the first time is most likely on its way.
    const isOverdue = (jid: string): boolean => seen.add(jid) && before.has(jid);
    void Promise.all([send(ours(), 'awaited', isOverdue), send(presence.ids(), 'waiting', isOverdue)])
      .catch(complain)
      .finally(() => (isSweeping = false));
  });

  // Otherwise an order that was lost until its deadline stays open for as long as its minion stays connected.
  let [lookedAt, lapsed] = [performance.now(), new Set<string>()];
  async function giveUp(): Promise<void> {
    const before = lapsed;
    const jobs = await store.lapsed(ours());
    lapsed = new Set(jobs.map(({ jid }) => jid));
    for (const { jid, ids } of jobs)
      if (before.has(jid)) await store.setStatus(jid, ids, 'offline', ['waiting', 'awaited']);
  }
  line.on('beat', () => {
    // No message between masters lives longer.
    if (performance.now() - lookedAt < 2 * timeoutMs) return;
    lookedAt = performance.now();
    void giveUp().catch(complain);
  });
}
