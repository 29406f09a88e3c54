import { chownSync, existsSync, mkdirSync } from 'node:fs';
import { implementStates, type Outcome, pending, phases, settled, userStateSpecs } from '@salt-ts/catalog/internal';
import { type Dict, dict, equals, messageOf } from '@salt-ts/core/internal';
import { lookupGroup } from '../host/accounts.js';
import { operand, splitCommas } from '../host/operands.js';
import { AGEING, findShadow, hashPassword, setAgeing, setHash } from './shadow.js';
import { planUser, type UserArgs, type UserFacts, type UserSteps } from './user-plan.js';
import { addUser, deleteUser, describeUser, findGroup, findUser, modifyUser, requireUser } from './users.js';

const REDACTED = 'XXX-REDACTED-XXX';

/** Only root can read /etc/shadow, so it is left alone unless it matters. */
function usesShadow(args: UserArgs): boolean {
  const given = [
    args.password,
    args.password_lock,
    ...Object.keys(AGEING).map((key) => args[key as keyof typeof AGEING]),
  ];
  return args.empty_password || given.some((value) => value !== undefined);
}

async function inspect(args: UserArgs): Promise<UserFacts> {
  const found = findUser(operand('user', args.name));
  const shadow = found && usesShadow(args) ? findShadow(args.name) : undefined;
  // With the old salt, an unchanged password gives the old hash.
  const setting = /^!*(\$[56]\$.+)/.exec(shadow?.passwd ?? '')?.[1] ?? '$6$';
  const listed = splitCommas([...(args.groups ?? []), ...(args.optional_groups ?? [])]);
  const primary = args.gid || (args.usergroup ? args.name : undefined);
  // An id with no group of its own is fine as long as the user already has it.
  const bare = found && args.gid === String(found.gid) ? { name: args.gid, gid: found.gid } : undefined;
  return {
    user: found && describeUser(found),
    shadow,
    knownGroups: [...new Set(listed)].filter((group) => findGroup(group)),
    currentPrimary: found && lookupGroup(found.gid)?.name,
    wantedPrimary: primary === undefined ? undefined : (lookupGroup(primary) ?? bare),
    homeExists: existsSync(args.home || found?.home || '/'),
    hash: args.password && args.hash_password ? await hashPassword(args.password, setting) : args.password || undefined,
  };
}

async function carryOut(args: UserArgs, steps: UserSteps): Promise<void> {
  if (!steps.before.user) await addUser({ ...args, groups: steps.groups });
  if (steps.modify.size > 0) await modifyUser(args.name, [...steps.modify.values()].flat());
  if (steps.makeHome) {
    const { home, uid, gid } = requireUser(args.name);
    mkdirSync(home, { recursive: true, mode: 0o755 });
    chownSync(home, uid, gid);
  }
  if (steps.hash !== undefined) await setHash(args.name, steps.hash);
  await setAgeing(args.name, steps.ageing);
}

function changesOf(args: UserArgs, { before, ageing, hash, makeHome }: UserSteps): Dict {
  const found = findUser(args.name);
  if (!found) return new Map();
  const user = describeUser(found);
  if (!before.user) {
    const password = args.empty_password ? '' : hash === undefined ? undefined : REDACTED;
    return dict({ ...user, home: args.createhome ? user.home : '', password, ...Object.fromEntries(ageing) });
  }
  const old = dict({ ...before.user, ...before.shadow });
  const now = dict({ ...user, ...(before.shadow && findShadow(args.name)) });
  const changes = new Map([...now].filter(([key, value]) => !equals(old.get(key) ?? null, value)));
  if (changes.has('passwd')) changes.set('passwd', REDACTED);
  return makeHome && existsSync(user.home) ? changes.set('home', user.home) : changes;
}

export default implementStates(userStateSpecs, {
  present: phases({
    inspect: (_context, args) => inspect(args),
    plan: planUser,
    async apply(_context, args, steps): Promise<Outcome> {
      const problem = await carryOut(args, steps).catch(messageOf);
      const comment = problem ?? `User ${args.name} was ${steps.before.user ? 'updated' : 'added'}`;
      return { result: problem === undefined, comment, changes: changesOf(args, steps) };
    },
  }),
  absent: phases({
    inspect: (_context, { name }) => findUser(name),
    plan: ({ name }, user) =>
      user ? pending(name, `User ${name} would be removed`) : settled(`There is no user ${name}`),
    async apply(_context, { name, purge, force }) {
      const { groups } = describeUser(requireUser(name));
      const warnings = await deleteUser(name, purge, force);
      const gone = groups.filter((group) => !findGroup(group)).map((group) => `${group} group`);
      return {
        result: true,
        comment: `User ${name} was removed`,
        warnings,
        changes: new Map([...gone, name].map((key) => [key, 'removed'])),
      };
    },
  }),
});
