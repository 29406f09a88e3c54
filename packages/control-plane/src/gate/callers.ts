import type { Data, MaybePromise } from '@salt-ts/core/internal';
import type { Session } from '@salt-ts/transport/internal';
import type { Grant, Identity } from '../access/policy.js';
import type { Master } from '../master.js';

/** Who is on the other end of a session. It is set by the master, and never read from a request's body. */
export type Caller = MinionCaller | LocalCaller | { readonly role: 'nobody' };

export interface MinionCaller {
  readonly role: 'minion';
  readonly id: string;
  /** Sends the minion's jobs down this session. */
  readonly openJobs?: (() => void) | undefined;
}

export type LocalCaller = NamedCaller | VisitorCaller;
export type NamedCaller = OperatorCaller | UserCaller;

interface OnLocalSocket {
  readonly session: Session;
  /** Aborted when the session closes. */
  readonly signal: AbortSignal;
  /** Makes this a user's session, for good. */
  admit(account: Account): void;
}

/** Root or the master's own user. The name is their word, and they may do anything. */
export interface OperatorCaller extends OnLocalSocket {
  readonly role: 'operator';
  readonly user: string;
}

/** Someone who has logged in, and may do what their account's rules grant. */
export interface UserCaller extends OnLocalSocket {
  readonly role: 'user';
  readonly user: string;
  readonly account: Account;
}

/** Someone on the users' socket who has not logged in. */
export interface VisitorCaller extends OnLocalSocket {
  readonly role: 'visitor';
}

export interface Account extends Grant {
  readonly identity: Identity;
  readonly token: string | undefined;
  readonly from: string | undefined;
}

export type Handler<C, Body, Reply = Data | void> = (master: Master, caller: C, body: Body) => MaybePromise<Reply>;
