import { EventEmitter } from 'node:events';
import { type JobRequest, Throttle } from '@salt-ts/client/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Logger, SaltError } from '@salt-ts/core/internal';
import type { WorkerPool } from '../worker-pool.js';
import { Audit } from './audit.js';
import { Patterns, someAsync } from './patterns.js';
import { Policy } from './policy.js';
import { Tokens, type TokenStore } from './tokens.js';
import { UnixKeys } from './unix-users.js';

const FAILED_LOGINS_A_MINUTE = 30;
const CHECKS_AT_ONCE = 8;

export const denial = (reason: string): SaltError => new SaltError('not-authorized', `permission denied: ${reason}`);

/** What the master keeps to decide who may do what. */
export class Access {
  readonly policy: Policy;
  readonly audit: Audit;
  readonly tokens: TokenStore;
  readonly unixKeys: UnixKeys;
  /** By back end and user. */
  readonly throttle = new Throttle(FAILED_LOGINS_A_MINUTE);
  readonly revocations = new EventEmitter<{ token: [token: string] }>().setMaxListeners(0);
  /** Takes turns among the lookups of passwords and accounts. */
  readonly checks = new Throttle(CHECKS_AT_ONCE);
  readonly #workers: WorkerPool;

  constructor(config: Config, log: Logger, workers: WorkerPool, sharedTokens?: TokenStore) {
    this.policy = new Policy(config);
    this.audit = new Audit(config, log);
    this.tokens = sharedTokens ?? new Tokens(config.text('token_dir'));
    this.unixKeys = new UnixKeys(config.text('sock_dir'));
    this.#workers = workers;
  }

  patternsFor(user: string): Patterns {
    return new Patterns(this.#workers, `access/${user}`);
  }

  async refuseBarredUser(user: string): Promise<void> {
    const patterns = this.patternsFor(user);
    if (await someAsync(this.policy.barred.users, (pattern) => patterns.names(pattern, user)))
      throw denial(`${user} is in publisher_acl_blacklist`);
  }

  async refuseBarredFunctions({ fun }: JobRequest, user: string): Promise<void> {
    const patterns = this.patternsFor(user);
    for (const name of [fun].flat()) {
      if (await someAsync(this.policy.barred.modules, (pattern) => patterns.names(pattern, name)))
        throw denial(`${name} is in publisher_acl_blacklist`);
    }
  }
}
