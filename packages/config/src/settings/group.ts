import type { Data } from '@salt-ts/core/internal';

export type Role = 'master' | 'minion';

/** Settings that share a verdict. */
export interface Group {
  /** With white space between. */
  readonly names: string;
  /** The one daemon that reads them. Otherwise both do. */
  readonly of?: Role;
  /** How it differs, why it is harmless, or what to do instead. */
  readonly note?: string;
  /** The values that ask for nothing but what salt-ts does anyway. For a name that is not here, any false one. */
  readonly met?: Readonly<Record<string, readonly Data[]>>;
  /** It would change what a function does, so `salt-call` warns of it too. */
  readonly changesJobs?: true;
}
