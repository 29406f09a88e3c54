import type { LocalBody, Login } from '@salt-ts/client/internal';
import { formatError, isDict, messageOf, SaltError, truthy } from '@salt-ts/core/internal';
import type { Account, LocalCaller } from '../gate/callers.js';
import type { Master } from '../master.js';
import { findBackEnd } from './back-ends/registry.js';
import type { Identity } from './policy.js';
import type { TokenRecord } from './tokens.js';
import { unixGroups, unixName } from './unix-users.js';

const CREDENTIAL = /^\P{Cc}{1,1024}$/u;

/** The audit log gets the reason. The caller is told less, so as not to learn which users exist. */
class LoginFailure extends SaltError {
  constructor(
    readonly reason: string,
    told = reason,
  ) {
    super('login-failed', `authentication failed: ${told}`);
  }
}

const VAGUE = 'the user or password is wrong, or external_auth grants this user nothing';
export const staleToken = (): SaltError => new LoginFailure('the token is unknown or has expired');

type Credentials = LocalBody<'auth.login'>;

/** Identifies the caller, who from then on may do only what the rules grant. */
export async function logIn(master: Master, caller: LocalCaller, given: Credentials): Promise<Login> {
  const { audit, tokens } = master.access;
  const way = given.token !== undefined ? 'token' : given.key !== undefined ? 'unix' : given.eauth;
  const attempt = { action: 'login', user: given.username, auth: way, from: given.from } as const;
  try {
    const stored = given.token === undefined ? undefined : await tokens.lookUp(given.token);
    if (given.token !== undefined && !stored) throw staleToken();
    const identity = stored ?? (await (given.key === undefined ? byPassword(master, given) : byKey(master, given)));
    const grant = await master.access.policy.grantTo(identity, master.access.patternsFor('logins'));
    if (grant.rules.length === 0) throw new LoginFailure('no rule is for this user', VAGUE);
    const made = !stored && given.makeToken ? await issueToken(master, identity, given.token_expire) : undefined;
    // Each use of a token or key shows in the record of what it is used for.
    if (!stored && identity.eauth !== undefined) audit.record(attempt);
    const account: Account = { ...grant, identity, token: given.token ?? made?.token, from: given.from };
    caller.admit(account);
    return { ...identity, ...stored, ...made, groups: [...identity.groups], perms: [...grant.perms] };
  } catch (error) {
    // A bad token costs its sender nothing, so only the first few each minute may take room in the log.
    const report = way === 'token' ? await master.access.throttle.attempt(`/${given.from}`) : (): void => {};
    report?.(true);
    if (report) audit.record({ ...attempt, reason: error instanceof LoginFailure ? error.reason : messageOf(error) });
    throw error;
  }
}

async function byPassword(
  master: Master,
  { eauth = '', username = '', password = '' }: Credentials,
): Promise<Identity> {
  const { access, config, log } = master;
  const provider = access.policy.providers.get(eauth);
  const authenticate = provider && (await findBackEnd(config, log, eauth));
  if (!provider || !authenticate) throw new LoginFailure(`"${eauth}" is not a back end in external_auth`);
  // To LDAP, an empty password asks for an anonymous session, which it grants.
  if (!CREDENTIAL.test(username) || !CREDENTIAL.test(password))
    throw new LoginFailure('the user or password is empty, too long, or holds a control character');
  const report = await access.throttle.attempt(`${eauth}/${username.toLowerCase()}`);
  if (!report) throw new SaltError('too-many-logins', 'authentication failed too often; wait a minute');
  const found = await inTurn(master, () =>
    authenticate({ username, password, options: provider.options, config }).catch((error: unknown) => {
      log.error(`the "${eauth}" back end of external_auth failed: ${formatError(error)}`);
      throw new LoginFailure(`the "${eauth}" back end failed; the master's log says why`);
    }),
  ).catch((error: unknown) => {
    report(false);
    throw error;
  });
  report(!found);
  if (!found) throw new LoginFailure('wrong user or password, or a locked account', VAGUE);
  return { name: username, eauth, groups: found.groups };
}

async function byKey(master: Master, { uid = -1, key = '' }: Credentials): Promise<Identity> {
  const name = master.access.unixKeys.ownerOf(uid, key);
  if (name === undefined) throw new LoginFailure(`this is not the key of uid ${uid}`);
  return unixIdentity(master, name);
}

async function unixIdentity({ access }: Master, name: string): Promise<Identity> {
  const namesGroups = [...access.policy.publishers.keys()].some((key) => key.endsWith('%'));
  return { name, groups: namesGroups ? await unixGroups(name) : [] };
}

/** Writes the key file of a user whom `publisher_acl` grants something. */
export function offerKey(master: Master, uid: number): Promise<void> {
  const { access } = master;
  return inTurn(master, async () => {
    const name = access.policy.publishers.size > 0 ? await unixName(uid) : undefined;
    const identity = name === undefined ? undefined : await unixIdentity(master, name);
    const grant = identity && (await access.policy.grantTo(identity, access.patternsFor('logins')));
    if (identity && grant?.rules.length) return access.unixKeys.offer(uid, identity.name);
    const user = name ?? `uid ${uid}`;
    access.audit.record({ action: 'login', user, auth: 'unix', reason: 'not in publisher_acl' });
    throw new SaltError('login-failed', `permission denied: ${user} is not in publisher_acl`, {
      help: "log in with -a, or run this as the master's user",
    });
  });
}

/** A check may start a process, so only a few run at once. The visitors' limit bounds how many wait. */
async function inTurn<T>({ access }: Master, check: () => Promise<T>): Promise<T> {
  const done = await access.checks.attempt('');
  return check().finally(() => done?.(false));
}

async function issueToken(
  master: Master,
  identity: Identity,
  wished: number | undefined,
): Promise<TokenRecord & { token: string }> {
  const { name, eauth, groups } = identity;
  if (eauth === undefined) throw new LoginFailure('only external_auth gives tokens');
  const override = master.config.opts.get('token_expire_user_override');
  const mayChoose = isDict(override) ? [override.get(eauth)].flat().includes(name) : truthy(override);
  const start = Date.now() / 1000;
  const expire = start + ((mayChoose ? wished : undefined) ?? master.config.number('token_expire'));
  const record = { name, eauth, groups: [...groups], start, expire };
  return { ...record, token: await master.access.tokens.issue(record) };
}
