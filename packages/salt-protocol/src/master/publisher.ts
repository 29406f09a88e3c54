import type { KeyObject } from 'node:crypto';
import type { Data } from '@salt-ts/core/internal';
import type { JobOrder } from '@salt-ts/transport/internal';
import { pack } from '../wire/pack.js';
import { rsaSign, type Signing } from '../wire/rsa.js';
import type { Keyring } from './keyring.js';
import { saltArguments } from './salt-arguments.js';

type Load = Readonly<Record<string, Data | undefined>>;
export type Match = NonNullable<JobOrder['match']>;

/** Turns jobs into Salt's publications. */
export class Publisher {
  readonly #keyring: Keyring;
  readonly #privateKey: KeyObject;
  readonly #signing: Signing;
  #serial = 0;
  #last: { readonly jid: string; readonly fleetKey: string; readonly publication: Buffer } | undefined;

  constructor(keyring: Keyring, privateKey: KeyObject, signing: Signing) {
    this.#keyring = keyring;
    this.#privateKey = privateKey;
    this.#signing = signing;
  }

  /** Only the latest publication is used again, since a minion drops one whose serial is not higher than the last. */
  job(order: JobOrder, id: string): Buffer {
    const fleetKey = this.#keyring.fleetCipher.key;
    const { jid, fun, ret, ret_config, ret_kwargs, user, metadata } = order;
    if (this.#last?.jid === jid && this.#last.fleetKey === fleetKey) return this.#last.publication;
    const arg = saltArguments(order);
    const shared = sharedTarget(order);
    const target = shared ?? { tgt: [id], tgt_type: 'list' };
    const publication = this.seal({ jid, fun, arg, ret, ret_config, ret_kwargs, user, metadata, ...target });
    if (shared) this.#last = { jid, fleetKey, publication };
    return publication;
  }

  seal(fields: Load): Buffer {
    this.#last = undefined;
    const load = this.#keyring.fleetCipher.seal({ ...fields, serial: ++this.#serial });
    return pack({ enc: 'aes', load, sig_algo: this.#signing, sig: rsaSign(this.#privateKey, load, this.#signing) });
  }
}

/** Salt's minions have no exact matchers of their own. The master has applied those already. */
export const minionMatcher = (type: string): string =>
  type.replace('compound_pillar_exact', 'compound').replace('_exact', '');

export function saltTarget({ expression, type, delimiter }: Match): Load {
  return { tgt: expression, tgt_type: minionMatcher(type), delimiter };
}

/** The target in a form that Salt's minions can check by themselves, if there is one. */
function sharedTarget({ tgt, tgt_type, match }: JobOrder): Load | undefined {
  if (match) return saltTarget(match);
  const isPlain =
    typeof tgt === 'string'
      ? ['glob', 'pcre'].includes(tgt_type) || (tgt_type === 'compound' && !/[NR]@/.test(tgt))
      : tgt_type === 'list';
  return isPlain ? { tgt, tgt_type } : undefined;
}
