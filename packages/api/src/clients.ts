import type { MasterClient } from '@salt-ts/client/internal';
import { type Data, type Dict, repr, str, toValue, type Value } from '@salt-ts/core/internal';
import { HttpError } from './errors.js';
import type { Exchange, UserSession } from './exchange.js';
import { LOCAL_CLIENTS } from './local-clients.js';
import { MASTER_CLIENTS } from './master-clients.js';

type Client = (client: MasterClient, chunk: Dict, user: string) => Promise<Data[]>;

/** The values that a command's `client` may have. */
export const CLIENTS: ReadonlyMap<string, Client> = new Map(Object.entries({ ...LOCAL_CLIENTS, ...MASTER_CLIENTS }));

function clientFor({ api }: Exchange, chunk: Dict): Client {
  const name = chunk.get('client') ?? null;
  const client = CLIENTS.get(str(name));
  if (!client)
    throw new HttpError(400, `the client is ${repr(name)}, and not one of ${[...CLIENTS.keys()].join(', ')}`);
  if (api.settings.clients.some((enabled) => enabled === name)) return client;
  throw new HttpError(400, `the client ${repr(name)} is disabled: add it to netapi_enable_clients on the master`);
}

/** Runs commands in turn. A client that is unknown or disabled is found before any has run. */
export async function runCommands(
  exchange: Exchange,
  chunks: readonly Dict[],
  sessionFor: UserSession | ((chunk: Dict) => Promise<UserSession>),
): Promise<Value[]> {
  const commands = chunks.map((chunk) => [clientFor(exchange, chunk), chunk] as const);
  const returns: Data[][] = [];
  for (const [run, chunk] of commands) {
    const { client, login } = typeof sessionFor === 'function' ? await sessionFor(chunk) : sessionFor;
    const work = (): Promise<Data[]> => run(client, chunk, login.name);
    const isRolling = chunk.get('client') === 'local_batch' || Boolean(chunk.get('batch'));
    returns.push(await (isRolling ? exchange.keep(client, work) : work()));
    if (typeof sessionFor === 'function') client.close();
  }
  return returns.flat().map(toValue);
}
