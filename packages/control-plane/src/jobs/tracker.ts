import type { Outcome } from '@salt-ts/client/internal';
import type { Session } from '@salt-ts/transport/internal';
import type { Data } from '@salt-ts/core/internal';
import type { Presence } from '../presence.js';
import type { JobLoad } from '../store/store.js';

export interface TrackedJob {
  readonly load: JobLoad;
  /** The encoded push. */
  readonly message: Uint8Array;
  /** How long a minion may take to acknowledge. */
  readonly ackMs: number;
  /** How long a minion that was cut off may take to come back. */
  readonly reconnectMs: number;
  readonly onOutcome: (outcome: Outcome) => void;
  readonly onProgress?: ((standing: Data) => void) | undefined;
}

interface Delivery {
  readonly job: TrackedJob;
  readonly onSettled: () => void;
  sentOn?: Session;
  isAcknowledged?: boolean;
  /** The minion has reconnected since, and still had the job. */
  isResumed?: boolean;
  reconnectTimer?: NodeJS.Timeout | undefined;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

const after = (ms: number, act: () => void): NodeJS.Timeout => setTimeout(act, Math.min(ms, LONGEST_TIMER_MS)).unref();

/** Sends jobs, and follows each on each minion until it has exactly one outcome. */
export class Tracker {
  readonly #presence: Presence;
  /** By minion, then by jid. */
  readonly #deliveries = new Map<string, Map<string, Delivery>>();

  constructor(presence: Presence) {
    this.#presence = presence.on('change', (id) => {
      for (const delivery of this.#deliveries.get(id)?.values() ?? []) this.#advance(id, delivery);
    });
  }

  start(job: TrackedJob, minions: readonly string[]): void {
    const ackTimer = after(job.ackMs, () => {
      for (const id of minions) {
        const delivery = this.#deliveries.get(id)?.get(job.load.jid);
        if (delivery && !delivery.isAcknowledged)
          this.settle(job.load.jid, { id, status: delivery.sentOn ? 'silent' : 'offline' });
      }
    });
    let left = minions.length;
    const onSettled = (): void => {
      if (--left === 0) clearTimeout(ackTimer);
    };
    for (const id of minions) {
      const delivery: Delivery = { job, onSettled };
      this.#deliveries.set(id, (this.#deliveries.get(id) ?? new Map()).set(job.load.jid, delivery));
      this.#advance(id, delivery);
    }
  }

  jobOf(jid: string, id: string): TrackedJob | undefined {
    return this.#deliveries.get(id)?.get(jid)?.job;
  }

  acknowledge(jid: string, id: string): void {
    const delivery = this.#deliveries.get(id)?.get(jid);
    if (delivery) delivery.isAcknowledged = true;
  }

  /** A minion says which jobs it still has. Those that it was sent before and lacks are gone. */
  reconcile(id: string, held: ReadonlySet<string>): void {
    for (const [jid, delivery] of this.#deliveries.get(id) ?? []) {
      // A job sent on the present session may still be on its way there.
      if (!delivery.sentOn || (delivery.sentOn.isOpen && !delivery.isResumed)) continue;
      const session = this.#presence.jobSession(id);
      if (!held.has(jid)) this.settle(jid, { id, status: delivery.isAcknowledged ? 'died' : 'lost' });
      else if (session) {
        clearTimeout(delivery.reconnectTimer);
        Object.assign(delivery, { sentOn: session, isAcknowledged: true, isResumed: true, reconnectTimer: undefined });
      }
    }
  }

  settle(jid: string, outcome: Outcome): void {
    const ofMinion = this.#deliveries.get(outcome.id);
    const delivery = ofMinion?.get(jid);
    if (!ofMinion || !delivery) return;
    ofMinion.delete(jid);
    if (ofMinion.size === 0) this.#deliveries.delete(outcome.id);
    clearTimeout(delivery.reconnectTimer);
    delivery.onSettled();
    delivery.job.onOutcome(outcome);
  }

  #advance(id: string, delivery: Delivery): void {
    const { job, sentOn } = delivery;
    const session = this.#presence.jobSession(id);
    if (sentOn) {
      if (!sentOn.isOpen)
        delivery.reconnectTimer ??= after(job.reconnectMs, () => this.settle(job.load.jid, { id, status: 'lost' }));
    } else if (session) {
      delivery.sentOn = session;
      session.pushEncoded(job.message);
    } else if (!this.#presence.isReachable(id)) this.settle(job.load.jid, { id, status: 'offline' });
  }
}
