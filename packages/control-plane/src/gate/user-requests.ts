import type { LocalBody, LocalRequestName } from '@salt-ts/client/internal';
import { type Dict, isDict, SaltError, truthy } from '@salt-ts/core/internal';
import { eventFilter, knownTo } from '../access/judge.js';
import { logIn, offerKey, staleToken } from '../access/login.js';
import type { Master } from '../master.js';
import { auditedAs } from './audited.js';
import type { Handler, LocalCaller, UserCaller, VisitorCaller } from './callers.js';
import { listenToEvents, OPERATOR_HANDLERS } from './operator-requests.js';

type Handlers<C> = { readonly [N in LocalRequestName]?: Handler<C, LocalBody<N>> };

const TOKEN_CHECK_MS = 1000;
const HOOK_TAG = 'salt/netapi/hook';

/** What a user who has logged in may ask. Jobs, runners and wheel calls are judged by the caller's `account`. */
export const USER_HANDLERS = {
  'job.publish': OPERATOR_HANDLERS['job.publish'],
  'job.follow': OPERATOR_HANDLERS['job.follow'],
  'runner.call': OPERATOR_HANDLERS['runner.call'],
  'wheel.call': OPERATOR_HANDLERS['wheel.call'],
  'master.status': OPERATOR_HANDLERS['master.status'],
  async 'targets.select'(master, { account, user }, target) {
    const { minions } = await master.targets.select(target, { owner: `access/${user}` });
    return { minions: await knownTo(master, account, minions), missing: [] };
  },
  async 'events.listen'(master, caller, request) {
    listenToEvents(master, caller, request, await eventFilter(master, caller.account));
    endWithToken(master, caller);
  },
  'hook.fire': fireHook,
  async 'auth.logout'({ access }, caller) {
    const { token } = caller.account;
    if (token === undefined) return;
    await access.tokens.revoke(token);
    access.revocations.emit('token', token);
    access.audit.record({ action: 'logout', ...auditedAs(caller) });
  },
} satisfies Handlers<UserCaller>;

/** What anyone on this machine may ask. */
export const VISITOR_HANDLERS = {
  'auth.login': logIn,
  'auth.key': (master, _caller, { uid }) => offerKey(master, uid),
  'hook.fire'(master, caller, hook) {
    requireOpen(master, 'webhook_disable_auth');
    fireHook(master, caller, hook);
  },
  'master.health'({ cluster }) {
    if (cluster?.isCutOff) throw new SaltError('store-failed', 'the master is cut off from its database');
  },
  'master.status'(master) {
    requireOpen(master, 'metrics_disable_auth');
    return OPERATOR_HANDLERS['master.status'](master);
  },
} satisfies Handlers<VisitorCaller>;

export function isOpenToAll({ config }: Master, setting: 'webhook_disable_auth' | 'metrics_disable_auth'): boolean {
  const api = config.opts.get('rest_cherrypy');
  return isDict(api) && truthy(api.get(setting));
}

function requireOpen(master: Master, setting: Parameters<typeof isOpenToAll>[1]): void {
  if (!isOpenToAll(master, setting)) throw new SaltError('login-failed', 'authentication is needed for this');
}

/** A token is checked at each use, since a session may outlive it. */
export function requireLiveToken({ access }: Master, { account }: UserCaller): void {
  if (account.token !== undefined && !access.tokens.find(account.token)) throw staleToken();
}

function endWithToken({ access }: Master, { account: { token }, session }: UserCaller): void {
  if (token === undefined) return;
  const check = (changed = token): void => {
    if (changed === token && !access.tokens.find(token)) session.close('its token is no longer valid');
  };
  const timer = setInterval(check, TOKEN_CHECK_MS).unref();
  access.revocations.on('token', check);
  session.onClose(() => [clearInterval(timer), access.revocations.off('token', check)]);
}

/** The master sets the start of the tag, so a hook cannot pass for any other event. */
function fireHook(
  { access, events }: Master,
  caller: LocalCaller,
  hook: { path: string; data: Dict; from?: string | undefined },
): void {
  const tag = hook.path === '' ? HOOK_TAG : `${HOOK_TAG}/${hook.path}`;
  access.audit.record({ action: 'hook', ...auditedAs(caller), from: hook.from, tag });
  events.emit(tag, hook.data);
}
