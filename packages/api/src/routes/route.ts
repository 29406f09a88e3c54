import type { MaybePromise } from '@salt-ts/core/internal';
import type { Exchange } from '../exchange.js';

export interface Place {
  /** The steps of the path after the route's own. */
  readonly rest: readonly string[];
  readonly query: URLSearchParams;
}

export type Action = (exchange: Exchange, place: Place) => MaybePromise<void>;

export interface Route {
  readonly GET?: Action;
  readonly POST?: Action;
  /** How many further steps the path may have. None by default. */
  readonly depth?: number;
  /** It has a media type of its own, whatever the Accept header says. */
  readonly isRaw?: boolean;
}
