import type { Config } from '@salt-ts/config/internal';
import type { Logger } from '@salt-ts/core/internal';
import type { EventBus } from './events.js';
import type { KeyStore } from './keys/key-store.js';
import type { Presence } from './presence.js';
import type { Store } from './store/store.js';
import type { WorkerPool } from './worker-pool.js';

/** What every part of the master builds on. */
export interface Services {
  readonly config: Config;
  readonly log: Logger;
  readonly events: EventBus;
  readonly keys: KeyStore;
  readonly presence: Presence;
  readonly store: Store;
  readonly workers: WorkerPool;
}
