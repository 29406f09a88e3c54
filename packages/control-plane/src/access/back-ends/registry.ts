import { Registry } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import type { Dict, Logger } from '@salt-ts/core/internal';
import { pluggedIn, surroundingsOf } from '@salt-ts/plugins/internal';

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
const builtIn: Registry<Authenticate> = new Registry([
  { file: () => import('./file.js'), ldap: () => import('./ldap.js'), pam: () => import('./pam.js') },
]);

/** A plug-in's back end wins over the built-in one of its name. */
export async function findBackEnd({ opts }: Config, log: Logger, eauth: string): Promise<Authenticate | undefined> {
  const plugged = pluggedIn(opts, 'auth').get(eauth);
  if (!plugged) return builtIn.find(`${eauth}.auth`);
  return async ({ username, password }) => {
    // A plug-in may give anything, such as an error's text. Only the documented answer lets a user in.
    const groups: unknown = (await plugged(username, password, surroundingsOf(opts, log)))?.groups;
    return Array.isArray(groups) ? { groups: groups.map(String) } : undefined;
  };
}
