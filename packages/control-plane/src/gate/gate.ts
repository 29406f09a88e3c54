import { LOCAL_REQUESTS } from '@salt-ts/client/internal';
import { type Data, errorCode, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { REQUESTS, type Schema } from '@salt-ts/transport/internal';
import { logIn } from '../access/login.js';
import type { Master } from '../master.js';
import type { Caller, Handler } from './callers.js';
import { MINION_HANDLERS } from './minion-requests.js';
import { OPERATOR_HANDLERS } from './operator-requests.js';
import { requireLiveToken, USER_HANDLERS, VISITOR_HANDLERS } from './user-requests.js';

interface Entry {
  readonly schema: Schema<unknown>;
  readonly handle: Handler<Caller, unknown>;
}

function entries<N extends string>(
  handlers: Readonly<Record<N, unknown>>,
  requests: Readonly<Record<NoInfer<N>, { readonly body: Schema<unknown> }>>,
): ReadonlyMap<string, Entry> {
  const names = Object.keys(handlers) as N[];
  return new Map(
    names.map((name) => [name, { schema: requests[name].body, handle: handlers[name] as Entry['handle'] }]),
  );
}

/** Everything that can be asked of a master, by the role that may ask it. */
export const GATE: ReadonlyMap<Caller['role'], ReadonlyMap<string, Entry>> = new Map([
  ['minion', entries(MINION_HANDLERS, REQUESTS)],
  ['operator', entries({ ...OPERATOR_HANDLERS, 'auth.login': logIn }, LOCAL_REQUESTS)],
  ['user', entries(USER_HANDLERS, LOCAL_REQUESTS)],
  ['visitor', entries(VISITOR_HANDLERS, LOCAL_REQUESTS)],
]);

/** The only way from a session to a handler. */
export async function passGate(master: Master, caller: Caller, name: string, body: Value): Promise<Data | undefined> {
  const entry = GATE.get(caller.role)?.get(name);
  try {
    if (!entry) throw new SaltError('refused', `"${name.slice(0, 80)}" is not a request that this session may make`);
    if (caller.role === 'user') requireLiveToken(master, caller);
    return (await entry.handle(master, caller, entry.schema(body, name))) as Data | undefined;
  } catch (error) {
    // A local tool shows the error itself.
    if (!('session' in caller) || !(error instanceof SaltError)) {
      const who = caller.role === 'minion' ? `minion ${caller.id}` : caller.role;
      master.log[errorCode(error) === 'busy' ? 'debug' : 'warning'](
        `a request from ${who} failed: ${messageOf(error)}`,
      );
    }
    throw error;
  }
}
