import { Registry } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import type { Dict } from '@salt-ts/core/internal';

export interface LoginAttempt {
  /** Neither this nor the password is empty, or holds a control character. */
  readonly username: string;
  readonly password: string;
  /** The back end's `^` entries in `external_auth`. */
  readonly options: Dict;
  readonly config: Config;
}

/** Gives the user's groups, or undefined for a wrong name or password. It throws when it cannot tell. */
export type Authenticate = (attempt: LoginAttempt) => Promise<{ readonly groups: readonly string[] } | undefined>;

/** Each back end of `external_auth` is a module with one member, `auth`. */
export const authBackEnds: Registry<Authenticate> = new Registry([
  { file: () => import('./file.js'), ldap: () => import('./ldap.js'), pam: () => import('./pam.js') },
]);
