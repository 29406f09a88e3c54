import type { CommandOptions, Context } from '@salt-ts/catalog/internal';
import { isDict, SaltError, str, typeName, type Value } from '@salt-ts/core/internal';
import { lookupGroup, lookupUser, type User } from '../host/accounts.js';
import { findProgram, runProgram } from '../host/run.js';
import { type Identity, launch } from './launch.js';

const LOCALE = 'CTYPE NUMERIC TIME COLLATE MONETARY MESSAGES PAPER NAME ADDRESS TELEPHONE MEASUREMENT IDENTIFICATION';
const LOGIN_TIMEOUT_SECONDS = 30;

export interface Account {
  readonly user: User | undefined;
  /** Undefined when the command runs as this process does. */
  readonly identity: Identity | undefined;
}

export async function accountFor(runas: string | undefined, groupName: string | undefined): Promise<Account> {
  if (!runas && !groupName) return { user: undefined, identity: undefined };
  const user = runas ? lookupUser(runas) : undefined;
  if (runas && !user) throw new SaltError('no-such-user', `cannot run as "${runas}": there is no such user`);
  const group = groupName ? lookupGroup(groupName) : undefined;
  if (groupName && !group) throw new SaltError('no-such-group', `cannot run in "${groupName}": there is no such group`);
  const [ownUid, ownGid] = [process.getuid?.() ?? 0, process.getgid?.() ?? 0];
  const [uid, gid] = [user?.uid ?? ownUid, group?.gid ?? user?.gid ?? ownGid];
  if (uid === ownUid && (!group || gid === ownGid)) return { user, identity: undefined };
  if (ownUid !== 0) throw new SaltError('not-root', 'only root can run a command as another user or group');
  const listed = user
    ? (await runProgram(['id', '-G', '--', user.name])).stdout.match(/\d+/g)?.map(Number)
    : process.getgroups?.();
  return { user, identity: { uid, gid, groups: [...new Set([gid, ...(listed ?? [])])] } };
}

export async function environmentFor(
  context: Context,
  options: CommandOptions,
  user: User | undefined,
  shell: string,
): Promise<Map<string, string>> {
  const env = new Map<string, string>();
  const add = (variables: Iterable<readonly [string, string | undefined]>): void => {
    for (const [name, value] of variables) if (value !== undefined) env.set(name, value);
  };
  if (!options.clean_env) add(Object.entries(process.env));
  if (user) {
    add(Object.entries({ HOME: user.home, USER: user.name, LOGNAME: user.name }));
    add(await loginEnvironment(context, user, shell));
  }
  if (options.reset_system_locale)
    add([...LOCALE.split(' ').map((part) => [`LC_${part}`, 'C'] as const), ['LANGUAGE', 'C']]);
  add(givenVariables(options.env));
  if (options.prepend_path) env.set('PATH', [options.prepend_path, env.get('PATH')].filter(Boolean).join(':'));
  return env;
}

function givenVariables(env: Value | undefined): [string, string][] {
  if (env === undefined || env === '') return [];
  return (Array.isArray(env) ? env : [env]).flatMap((item) => {
    if (!isDict(item)) {
      throw new SaltError(
        'invalid-argument',
        `"env" must be a dict or a list of dicts, and holds a ${typeName(item)}`,
        {
          help: 'write each variable as "NAME: value"',
        },
      );
    }
    return Array.from(item, ([name, value]): [string, string] => [str(name), value === null ? '' : str(value)]);
  });
}

/** What the user's profile sets. It is read for every command, since an earlier state may have changed the profile. */
async function loginEnvironment({ log }: Context, user: User, shell: string): Promise<[string, string][]> {
  const su = findProgram('su');
  if (!su || process.getuid?.() !== 0) return [];
  // Whatever the profile prints comes before the marker.
  const argv = [su, '-s', shell, '-c', 'printf "\\0\\0"; env -0', '-', user.name];
  const env = new Map([['PATH', process.env['PATH'] ?? '']]);
  const text = (await launch({ argv, cwd: '/', env, timeout: LOGIN_TIMEOUT_SECONDS })).stdout.toString();
  const start = text.indexOf('\0\0');
  if (start === -1) log.warning(`The login environment of ${user.name} could not be read`);
  return (
    start === -1
      ? []
      : text
          .slice(start + 2)
          .split('\0')
          .slice(0, -1)
  ).map((line) => {
    const sign = line.indexOf('=');
    return [line.slice(0, sign), line.slice(sign + 1)];
  });
}
