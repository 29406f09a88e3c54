import { readFileSync } from 'node:fs';
import { errorCode } from '@salt-ts/core/internal';
import { MasterClient, operatorName } from './master-client.js';
import { userKeyPath } from './socket-path.js';

/** An operator's session where this process may have one, and otherwise a visitor's, which must log in. */
export async function openEitherDoor(sockDir: string): Promise<{ client: MasterClient; isOperator: boolean }> {
  try {
    return { client: await MasterClient.connect(sockDir), isOperator: true };
  } catch (error) {
    if (errorCode(error) !== 'not-operator') throw error;
    // A master with no users has no second socket, and the first error says more.
    const client = await MasterClient.connect(sockDir, operatorName(), 'users').catch(() => Promise.reject(error));
    return { client, isOperator: false };
  }
}

/** Logs in under `publisher_acl`, as this process's Unix user. */
export async function logInAsUnixUser(client: MasterClient, sockDir: string): Promise<void> {
  const uid = process.geteuid?.() ?? 0;
  await client.ask('auth.key', { uid });
  await client.ask('auth.login', { uid, key: readFileSync(userKeyPath(sockDir, uid), 'utf8') });
}
