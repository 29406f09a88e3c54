import type { Data, MaybePromise } from '@salt-ts/core/internal';
import type { RequestBody, RequestName } from '@salt-ts/transport/internal';

/** Answers to some of the requests of our own protocol. */
export type Handlers<N extends RequestName> = {
  readonly [K in N]: (body: RequestBody<K>) => MaybePromise<Data | undefined | void>;
};
