import type { Master } from '../master.js';

/** What the parts of a master need to know of the others that share its PostgreSQL. */
export interface Cluster {
  readonly id: string;
  /** How many masters this one is in touch with, counting itself. */
  readonly size: number;
  /** Whether it has been without PostgreSQL for `cluster_timeout`. */
  readonly isCutOff: boolean;
  /** Resolves to the way to leave. */
  join(master: Master): Promise<() => Promise<void>>;
  /** To be called before a stopping master closes its ports. */
  beginLeaving(): void;
  /** Whether this master does what only one should. It takes that on when no live master has it. Never rejects. */
  leads(): Promise<boolean>;
  /** Tells when this master has been without PostgreSQL for `cluster_timeout`, and each time that it is back. */
  onCutOff(listener: (isCutOff: boolean) => void): void;
  /** Has the other masters add a reactor, or without files delete it. */
  tellReactors(tag: string, files: readonly string[] | null): Promise<void>;
}
