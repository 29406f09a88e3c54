import { LOCAL_REQUESTS } from '@salt-ts/client/internal';
import { type Data, errorCode, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { REQUESTS, type Schema } from '@salt-ts/transport/internal';
import type { Master } from '../master.js';
import type { Caller, Handler } from './callers.js';
import { MINION_HANDLERS } from './minion-requests.js';
import { OPERATOR_HANDLERS } from './operator-requests.js';

interface Entry {
  readonly role: 'minion' | 'operator';
  readonly schema: Schema<unknown>;
  readonly handle: Handler<Caller, unknown>;
}

function entries<N extends string>(
  role: Entry['role'],
  handlers: Readonly<Record<N, unknown>>,
  requests: Readonly<Record<NoInfer<N>, { readonly body: Schema<unknown> }>>,
): [string, Entry][] {
  const names = Object.keys(handlers) as N[];
  return names.map((name) => [name, { role, schema: requests[name].body, handle: handlers[name] as Entry['handle'] }]);
}

/** Everything that can be asked of a master, each with the role that may ask it. */
export const GATE: ReadonlyMap<string, Entry> = new Map([
  ...entries('minion', MINION_HANDLERS, REQUESTS),
  ...entries('operator', OPERATOR_HANDLERS, LOCAL_REQUESTS),
]);

/** The only way from a session to a handler. */
export async function passGate(master: Master, caller: Caller, name: string, body: Value): Promise<Data | undefined> {
  const entry = GATE.get(name);
  try {
    if (entry?.role !== caller.role)
      throw new SaltError('refused', `"${name.slice(0, 80)}" is not a request that this session may make`);
    return (await entry.handle(master, caller, entry.schema(body, name))) as Data | undefined;
  } catch (error) {
    // An operator sees the error itself.
    if (caller.role !== 'operator' || !(error instanceof SaltError)) {
      const who = caller.role === 'minion' ? `minion ${caller.id}` : caller.role;
      master.log[errorCode(error) === 'busy' ? 'debug' : 'warning'](
        `a request from ${who} failed: ${messageOf(error)}`,
      );
    }
    throw error;
  }
}
