import type { Services } from '../services.js';
import type { Reports } from './reports.js';
import type { Seal } from './seal.js';

/**
 * Brings the store's open jobs into line with those that a minion holds, and sends the ones that it has yet to get.
 * Without `held`, the minion keeps no record, so it gets only what was never sent.
 * The `unstarted` ones wait there for the answer to their acknowledgement.
 */
export async function reconcile(
  { log, reach, store }: Services,
  { reports, seal }: { readonly reports: Reports; readonly seal: Seal },
  id: string,
  held: ReadonlySet<string> | undefined,
  unstarted: ReadonlySet<string>,
): Promise<void> {
  // What `held` says is true of this session alone.
  const session = reach.jobSession(id);
  for (const { jid, status } of await store.openJobs(id)) {
    if (!session?.isOpen) break;
    if (!held && status !== 'waiting') continue;
    if (held?.has(jid)) {
      if (status !== 'running') await reports.move(jid, [id], 'running', ['waiting', 'awaited']);
      continue;
    }
    if (status === 'running') {
      if (!unstarted.has(jid)) await reports.move(jid, [id], 'died', ['running']);
      continue;
    }
    const { deliverUntil = 0, sealedOrder } = (await store.jobTerms(jid)) ?? {};
    if (deliverUntil < Date.now()) {
      await reports.move(jid, [id], 'offline', [status]);
      continue;
    }
    // One that was too large to keep may be on its way.
    if (!sealedOrder) continue;
    const order = await seal.open(jid, sealedOrder);
    if (!order) log.error(`job ${jid} cannot be sent to ${id}: it was stored under another master key, or is damaged`);
    else if (status === 'awaited' || (await reports.move(jid, [id], 'awaited', ['waiting'])).length > 0)
      session.pushEncoded(order);
  }
}
