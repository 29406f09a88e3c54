import type { Data, Logger, Value } from '@salt-ts/core/internal';
import type { Refusal, RequestBody, RequestName, RequestReply, Session } from '@salt-ts/transport/internal';

export interface Attachment {
  /** The jobs that the minion was sent before, and has not returned. */
  readonly openJobs: readonly { readonly jid: string; readonly hasRun: boolean }[];
  /** Whether the master keeps grains and pillar, and has none of this minion. */
  readonly lacksData: boolean;
}

/** The master, as Salt's protocol sees it. Each `id` here has been proved, apart from that of `judge`. */
export interface MasterHost {
  readonly log: Logger;
  /** Makes one of our own protocol's requests in the minion's name. */
  ask<N extends RequestName>(id: string, name: N, body: RequestBody<N>): Promise<RequestReply<N>>;
  /** Counts something against the minion's rates as `ask` would that request, and rejects when it is over them. */
  charge(id: string, name: RequestName): Promise<void>;
  /** Decides on a key that signs in, and files it. */
  judge(id: string, pem: string): Promise<Refusal | 'accepted'>;
  /** The id's accepted RSA key. Undefined when it has none, or may no longer use it. */
  acceptedKey(id: string): string | undefined;
  /** Makes this the session on which the minion's jobs are pushed. */
  attach(
    minion: { id: string; pem: string; release: string; address?: string | undefined },
    session: Session,
  ): Promise<Attachment>;
  /** Fires an event in which a daemon says that it has started. */
  announceStart(id: string, tag: string, grains: Data | undefined): void;
  /** Types the words of a peer's call, as those of a command line. */
  parseArguments(words: readonly Value[]): Value[];
  readonly newJid: () => string;
}

/** One minion's way to `MasterHost.ask`. */
export type Ask = <N extends RequestName>(name: N, body: RequestBody<N>) => Promise<RequestReply<N>>;
