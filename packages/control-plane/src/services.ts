import type { Config } from '@salt-ts/config/internal';
import type { Data, Logger } from '@salt-ts/core/internal';
import type { Cluster } from './cluster/cluster.js';
import type { EventBus } from './events.js';
import type { KeyStore } from './keys/key-store.js';
import type { Presence } from './presence.js';
import type { Store } from './store/store.js';
import type { WorkerPool } from './worker-pool.js';

/** The way to a minion's daemon, for as long as that stays connected. */
export interface JobChannel {
  readonly isOpen: boolean;
  pushEncoded(message: Uint8Array): void;
}

/** The minions that a job can be sent to: this master's, and in a cluster the other masters' too. */
export interface Reach {
  jobSession(id: string): JobChannel | undefined;
  isReachable(id: string): boolean;
  /** For a minion whose master has just left the cluster, how much longer it may take to reach another. */
  movingMs?(id: string): number;
  /** Sorted. */
  reachableIds(): string[];
  on(event: 'change', listener: (id: string) => void): this;
}

/** What every part of the master builds on. */
export interface Services {
  readonly config: Config;
  readonly log: Logger;
  readonly events: EventBus;
  readonly keys: KeyStore;
  readonly presence: Presence;
  readonly reach: Reach;
  /**
   * Passes what a minion said of a job to the other masters, since one of them may be following it.
   * With `storedAs`, they could read the same from the store under that jid.
   */
  readonly relay?: { tell(id: string, news: Data, storedAs?: string): Promise<void> } | undefined;
  readonly cluster?: Cluster | undefined;
  readonly store: Store;
  readonly workers: WorkerPool;
}
