import type { Data, MaybePromise } from '@salt-ts/core/internal';
import type { Session } from '@salt-ts/transport/internal';
import type { Master } from '../master.js';

/** Who is on the other end of a session. It is set by the master, and never read from a request's body. */
export type Caller = MinionCaller | OperatorCaller | { readonly role: 'nobody' };

export interface MinionCaller {
  readonly role: 'minion';
  readonly id: string;
}

export interface OperatorCaller {
  readonly role: 'operator';
  readonly user: string;
  readonly session: Session;
  /** Aborted when the session closes. */
  readonly signal: AbortSignal;
}

export type Handler<C, Body, Reply = Data | void> = (master: Master, caller: C, body: Body) => MaybePromise<Reply>;
