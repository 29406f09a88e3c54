import { type Args, pending, type Plan, refused, settled, type userStateSpecs } from '@salt-ts/catalog/internal';
import type { Group } from '../host/accounts.js';
import { splitCommas } from '../host/operands.js';
import { AGEING, type AgeingKey, checkHash, type Shadow, toDays, withLock } from './shadow.js';
import { formatGecos, GECOS_FIELDS, parseGecos, type UserInfo } from './users.js';

export type UserArgs = Args<typeof userStateSpecs.present.params>;

export interface UserFacts {
  readonly user: UserInfo | undefined;
  readonly shadow: Shadow | undefined;
  /** Those of the listed groups that exist. */
  readonly knownGroups: readonly string[];
  readonly currentPrimary: string | undefined;
  /** The group that `gid` or `usergroup` names, if it exists. */
  readonly wantedPrimary: Pick<Group, 'name' | 'gid'> | undefined;
  readonly homeExists: boolean;
  /** `password`, hashed if need be. */
  readonly hash: string | undefined;
}

export interface UserSteps {
  readonly before: UserFacts;
  /** For a new user, the groups to join. */
  readonly groups: readonly string[];
  /** Options of usermod, by the attribute that they change. */
  readonly modify: ReadonlyMap<string, readonly string[]>;
  readonly makeHome: boolean;
  readonly hash: string | undefined;
  readonly ageing: ReadonlyMap<AgeingKey, number>;
}

/** What useradd leaves in the password field. */
const NO_PASSWORD_YET = /^!{1,2}$/;

function wantedHash(args: UserArgs, { shadow, hash }: UserFacts): string | undefined {
  const current = shadow?.passwd ?? '!';
  const given =
    hash !== undefined && (args.enforce_password || NO_PASSWORD_YET.test(current)) ? checkHash(hash) : current;
  const base = args.empty_password ? '' : given;
  const wanted = args.password_lock === undefined ? base : withLock(base, args.password_lock);
  return wanted === current ? undefined : wanted;
}

function wantedAgeing(args: UserArgs, shadow: Shadow | undefined): Map<AgeingKey, number> {
  const ageing = new Map<AgeingKey, number>();
  for (const key of Object.keys(AGEING) as AgeingKey[]) {
    const value = args[key];
    // shadow(5) leaves the meaning of an expiry of 0 open, and Salt takes it for "not given".
    if (value === undefined || value === '' || (key === 'expire' && value === '0')) continue;
    if (toDays(key, value) !== shadow?.[AGEING[key][0]]) ageing.set(key, toDays(key, value));
  }
  return ageing;
}

function modifications(args: UserArgs, facts: UserFacts, user: UserInfo): Map<string, string[]> {
  const modify = new Map<string, string[]>();
  if (args.uid !== undefined && args.uid !== user.uid)
    modify.set('uid', ['--uid', String(args.uid), ...(args.unique ? [] : ['--non-unique'])]);
  if (facts.wantedPrimary && facts.wantedPrimary.gid !== user.gid)
    modify.set('gid', ['--gid', String(facts.wantedPrimary.gid)]);

  const isOther = (group: string): boolean => group !== (facts.wantedPrimary?.name ?? facts.currentPrimary);
  const current = user.groups.filter((group) => isOther(group) && group !== facts.currentPrimary);
  const listsGroups = args.groups !== undefined || facts.knownGroups.length > 0;
  const kept = listsGroups && args.remove_groups ? [] : current;
  const groups = [...new Set([...kept, ...facts.knownGroups])].filter(isOther).sort();
  if (groups.join() !== current.join()) modify.set('groups', ['--groups', groups.join(',')]);

  if (args.home && args.home !== user.home) modify.set('home', ['--home', args.home]);
  if (args.shell && args.shell !== user.shell) modify.set('shell', ['--shell', args.shell]);
  const fields = GECOS_FIELDS.filter((field) => (args[field] ?? user[field]) !== user[field]);
  if (fields.length > 0) modify.set(fields.join(', '), ['--comment', formatGecos(user, args)]);
  return modify;
}

export function planUser(args: UserArgs, facts: UserFacts): Plan<UserSteps> {
  const { name } = args;
  const { user, knownGroups } = facts;
  const unknown = splitCommas(args.groups ?? []).filter((group) => !knownGroups.includes(group));
  if (unknown.length > 0) return refused(`These groups do not exist: ${unknown.join(', ')}`);
  formatGecos(parseGecos(''), args);
  const steps: UserSteps = {
    before: facts,
    groups: knownGroups,
    modify: user ? modifications(args, facts, user) : new Map(),
    makeHome: user !== undefined && args.createhome && !facts.homeExists,
    hash: wantedHash(args, facts),
    ageing: wantedAgeing(args, facts.shadow),
  };
  if (!user) return pending(steps, `User ${name} would be added`);

  if (args.gid && !facts.wantedPrimary) return refused(`Group ${args.gid} does not exist`);
  for (const id of ['uid', 'gid'] as const) {
    if (!steps.modify.has(id) || args[`allow_${id}_change`]) continue;
    return refused(
      `User ${name} has ${id} ${user[id]}. Files would keep that id, so changing it needs "allow_${id}_change: True"`,
    );
  }
  const changing = [
    ...steps.modify.keys(),
    ...(steps.makeHome ? ['home folder'] : []),
    ...(steps.hash === undefined ? [] : ['password']),
    ...steps.ageing.keys(),
  ];
  return changing.length === 0
    ? settled(`User ${name} is already as asked`)
    : pending(steps, `User ${name} would change: ${changing.join(', ')}`);
}
