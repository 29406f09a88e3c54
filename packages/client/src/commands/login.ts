import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import type { MasterClient } from '../master-client.js';
import { logInAsUnixUser, openEitherDoor } from '../open.js';
import type { Login } from '../protocol.js';

export interface LoginFlags {
  readonly eauth?: string | undefined;
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly makeToken?: boolean;
}

/** A command's session: by `-a` if given; otherwise as an operator, by a saved token, or as this Unix user. */
export async function openAsAsked(config: Config, flags: LoginFlags): Promise<MasterClient> {
  const { eauth, username, password, makeToken } = flags;
  if (eauth === undefined && (makeToken || username !== undefined || password !== undefined)) {
    // Otherwise root would run with full rights what was meant to run with a user's.
    throw new SaltError('usage', '--username, --password and -T need a back end', { help: 'name one with --auth' });
  }
  const sockDir = config.text('sock_dir');
  if (eauth !== undefined) return (await resume(config, flags)) ?? logIn(config, eauth, flags);
  const { client, isOperator } = await openEitherDoor(sockDir);
  if (!isOperator && !(await logInBySavedToken(client, config))) await logInAsUnixUser(client, sockDir);
  return client;
}

/** As `openAsAsked`, but asks for no password until a master is there to take it. */
export async function reopenAsAsked(config: Config, flags: LoginFlags): Promise<MasterClient> {
  if (flags.eauth !== undefined) (await openEitherDoor(config.text('sock_dir'))).client.close();
  return openAsAsked(config, flags);
}

/** The saved token serves in place of a password, if it is of the back end and user that were asked for. */
async function resume(config: Config, flags: LoginFlags): Promise<MasterClient | undefined> {
  if (flags.password !== undefined || flags.makeToken) return undefined;
  const { client } = await openEitherDoor(config.text('sock_dir'));
  const login = await logInBySavedToken(client, config);
  if (login && login.eauth === flags.eauth && login.name === (flags.username ?? login.name)) return client;
  client.close();
  return undefined;
}

async function logIn(config: Config, eauth: string, flags: LoginFlags): Promise<MasterClient> {
  const { makeToken } = flags;
  const given = flags.username !== undefined && flags.password !== undefined;
  const { username, password } = given ? flags : await (await import('./prompts.js')).askLogin(flags);
  const { client } = await openEitherDoor(config.text('sock_dir'));
  const { token } = await client.ask('auth.login', { eauth, username, password, makeToken });
  if (token !== undefined) saveToken(tokenPath(config), token);
  return client;
}

const tokenPath = (config: Config): string => config.text('token_file').replace(/^~(?=\/)/, () => homedir());

async function logInBySavedToken(client: MasterClient, config: Config): Promise<Login | undefined> {
  try {
    return await client.ask('auth.login', { token: readFileSync(tokenPath(config), 'utf8').trim() });
  } catch (error) {
    if (['ENOENT', 'EACCES', 'login-failed'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
}

/** A file or link that is already there is replaced, never written through. */
function saveToken(path: string, token: string): void {
  try {
    rmSync(path, { force: true });
    writeFileSync(path, token, { flag: 'wx', mode: 0o600 });
  } catch (error) {
    throw new SaltError('write-failed', `cannot save the token: ${messageOf(error)}`, { help: 'check token_file' });
  }
}
