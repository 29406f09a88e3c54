import { SaltError } from '@salt-ts/core/internal';
import { type Group, listGroups, lookupGroup, lookupUser, type User } from '../host/accounts.js';
import { flagsIf, operand, optionIf, splitCommas } from '../host/operands.js';
import { mustRun, runProgram } from '../host/run.js';

export const GECOS_FIELDS = ['fullname', 'roomnumber', 'workphone', 'homephone', 'other'] as const;

export type Gecos = Record<(typeof GECOS_FIELDS)[number], string>;
export type GecosChange = { readonly [K in keyof Gecos]?: string | undefined };

/** A user, in the shape of `user.info`. */
export type UserInfo = Omit<User, 'gecos'> & Gecos & { readonly groups: readonly string[] };

export interface NewUser extends GecosChange {
  readonly name: string;
  readonly uid: number | undefined;
  readonly gid: string | undefined;
  readonly usergroup: boolean | undefined;
  readonly groups: readonly string[] | undefined;
  readonly home: string | undefined;
  readonly createhome: boolean;
  readonly shell: string | undefined;
  readonly unique: boolean;
  readonly system: boolean;
  readonly nologinit: boolean;
}

/** By name alone: a user called "1000" is not the user with that id. */
export function findUser(name: string): User | undefined {
  const user = lookupUser(name);
  return user && String(user.uid) === name && user.name !== name ? undefined : user;
}

export function findGroup(name: string): Group | undefined {
  const group = lookupGroup(name);
  return group && String(group.gid) === name && group.name !== name ? undefined : group;
}

export function requireUser(name: string): User {
  const user = findUser(name);
  if (!user) throw new SaltError('unknown-user', `there is no user "${name}"`);
  return user;
}

export function parseGecos(text: string): Gecos {
  const [fullname = '', roomnumber = '', workphone = '', homephone = '', ...other] = text.split(',');
  return { fullname, roomnumber, workphone, homephone, other: other.join(',') };
}

export function formatGecos(old: Gecos, change: GecosChange): string {
  const fields = GECOS_FIELDS.map((field) => {
    const bad = (field === 'other' ? /[:\n]/ : /[:\n,]/).exec(change[field] ?? '');
    if (bad)
      throw new SaltError(
        'invalid-argument',
        `"${field}" cannot hold ${JSON.stringify(bad[0])}, which separates the fields of /etc/passwd`,
      );
    return change[field] ?? old[field];
  });
  return fields.join(',').replace(/,+$/, '');
}

export function describeUser({ name, passwd, uid, gid, gecos, home, shell }: User, all = listGroups()): UserInfo {
  const groups = [lookupGroup(gid), ...all.filter(({ members }) => members.includes(name))].flatMap(
    (group) => group?.name ?? [],
  );
  return { gid, groups: [...new Set(groups)].sort(), home, name, passwd, shell, uid, ...parseGecos(gecos) };
}

export async function modifyUser(name: string, flags: readonly string[]): Promise<void> {
  await mustRun(['usermod', ...flags, '--', operand('user', requireUser(name).name)]);
}

export async function addUser(user: NewUser): Promise<void> {
  const groups = splitCommas(user.groups ?? []);
  const comment = formatGecos(parseGecos(''), user);
  // useradd will not make a group of the user's name when there is one already.
  const ownGroup = (user.usergroup ?? groups.includes(user.name)) && findGroup(user.name) ? user.name : undefined;
  const primary = user.gid || ownGroup;
  const onlyPrimary = groups.every((group) => primary !== undefined && group === lookupGroup(primary)?.name);
  await mustRun([
    'useradd',
    ...optionIf('--uid', user.uid),
    ...flagsIf(user.uid !== undefined && !user.unique, '--non-unique'),
    ...(primary
      ? ['--gid', primary]
      : flagsIf(user.usergroup !== undefined, user.usergroup ? '--user-group' : '--no-user-group')),
    ...flagsIf(!onlyPrimary, '--groups', groups.join(',')),
    ...optionIf('--home-dir', user.home || undefined),
    user.createhome ? '--create-home' : '--no-create-home',
    ...optionIf('--shell', user.shell || undefined),
    ...optionIf('--comment', comment || undefined),
    ...flagsIf(user.system, '--system'),
    ...flagsIf(user.nologinit, '--no-log-init'),
    '--',
    operand('user', user.name),
  ]);
}

/** Gives what userdel complained of while still deleting the user, such as a home that is someone else's. */
export async function deleteUser(name: string, purge: boolean, force: boolean): Promise<string[]> {
  requireUser(name);
  const { code, stderr } = await runProgram([
    'userdel',
    ...flagsIf(purge, '--remove'),
    ...flagsIf(force, '--force'),
    '--',
    operand('user', name),
  ]);
  if (code !== 0 && findUser(name))
    throw new SaltError('program-failed', `userdel exited with ${code}: ${stderr.trim()}`);
  return code === 0 ? [] : [stderr.trim()];
}
