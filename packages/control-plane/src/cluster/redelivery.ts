import { messageOf } from '@salt-ts/core/internal';
import type { Seal } from '../jobs/seal.js';
import type { Services } from '../services.js';
import type { PostgresJobs } from '../store/postgres-jobs.js';
import type { Line } from './line.js';

/** Sends this master's minions the jobs that another master stored and then did not get to them. */
export function startRedelivery(
  { keys, log, presence }: Services,
  store: PostgresJobs,
  line: Line,
  seal: Seal,
  timeoutMs: number,
): void {
  async function send(ids: readonly string[], status: 'waiting' | 'awaited'): Promise<void> {
    for (const job of ids.length > 0 ? await store.deliverable(ids, status) : []) {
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
  const ours = (): string[] => presence.ids().filter((id) => keys.publicKey('accepted', id));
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
}
