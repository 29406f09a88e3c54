import { loadConfig } from '@salt-ts/config/internal';
import { logInAsUnixUser, openEitherDoor } from './open.js';
import { publicClient } from './public-client.js';
import type { Client, ConnectOptions } from './public-types.js';

export type * from './public-types.js';

/** Connects to the master on this machine. Errors have a `code`, such as `master-down` or `not-authorized`. */
export async function connect({ configDir, login }: ConnectOptions = {}): Promise<Client> {
  const sockDir = (await loadConfig('master', { configDir })).text('sock_dir');
  return publicClient(async () => {
    const { client, isOperator } = await openEitherDoor(sockDir);
    try {
      if (login) await client.ask('auth.login', login);
      else if (!isOperator) await logInAsUnixUser(client, sockDir);
      return client;
    } catch (error) {
      client.close();
      throw error;
    }
  });
}
