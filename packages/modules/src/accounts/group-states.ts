import {
  type Args,
  groupStateSpecs,
  implementStates,
  pending,
  phases,
  type Plan,
  refused,
  settled,
} from '@salt-ts/catalog/internal';
import { messageOf } from '@salt-ts/core/internal';
import { type Group, lookupGroup } from '../host/accounts.js';
import { operand, splitCommas } from '../host/operands.js';
import { addGroup, changeGid, deleteGroup, setMember, setMembers } from './groups.js';
import { findGroup } from './users.js';

type GroupArgs = Args<typeof groupStateSpecs.present.params>;

interface GroupFacts {
  readonly group: Group | undefined;
  /** The group that has the wanted id. */
  readonly holder: Group | undefined;
}

interface GroupSteps {
  readonly create: boolean;
  readonly renumber: boolean;
  readonly join: readonly string[];
  readonly leave: readonly string[];
}

function planGroup(args: GroupArgs, { group, holder }: GroupFacts): Plan<GroupSteps> {
  const { name } = args;
  const [added, removed] = [splitCommas(args.addusers ?? []), splitCommas(args.delusers ?? [])];
  if (args.members && added.length + removed.length > 0)
    return refused('"members" cannot be combined with "addusers" or "delusers"');
  const both = added.filter((user) => removed.includes(user));
  if (both.length > 0) return refused(`These users are in both "addusers" and "delusers": ${both.join(', ')}`);

  const current = group?.members ?? [];
  const members = args.members && splitCommas(args.members);
  const steps = {
    create: !group,
    renumber: group !== undefined && args.gid !== undefined && args.gid !== group.gid,
    join: (members ?? added).filter((user) => !current.includes(user)),
    leave: current.filter((user) => (members ? !members.includes(user) : removed.includes(user))),
  };
  const changing = [
    ...(steps.renumber ? ['gid'] : []),
    ...steps.join.map((user) => `add ${user}`),
    ...steps.leave.map((user) => `remove ${user}`),
  ];
  if (group && changing.length === 0) return settled(`Group ${name} is already as asked`);
  const plan = pending(
    steps,
    group ? `Group ${name} would change: ${changing.join(', ')}` : `Group ${name} would be added`,
  );
  // An earlier state may yet free the id, so a dry run does not fail on it.
  const taken = (steps.create || steps.renumber) && holder && !args.non_unique;
  if (!taken) return plan;
  return {
    outcome: { result: false, comment: `The id ${holder.gid} belongs to group ${holder.name}` },
    dryRun: plan.dryRun,
  };
}

async function carryOut(args: GroupArgs, { create, renumber, join, leave }: GroupSteps): Promise<void> {
  if (create) await addGroup(args);
  if (renumber) await changeGid(args);
  if (args.members)
    return void (join.length + leave.length > 0 && (await setMembers(args.name, splitCommas(args.members))));
  for (const user of join) await setMember(args.name, user, true);
  for (const user of leave) await setMember(args.name, user, false);
}

export default implementStates(groupStateSpecs, {
  present: phases({
    inspect: (_context, { name, gid }): GroupFacts => ({
      group: findGroup(operand('group', name)),
      holder: gid === undefined ? undefined : lookupGroup(gid),
    }),
    plan: planGroup,
    async apply(_context, args, steps) {
      const problem = await carryOut(args, steps).catch(messageOf);
      const updated = problem === undefined ? { Final: 'All changes applied successfully' } : {};
      return {
        result: problem === undefined,
        comment: problem ?? `Group ${args.name} was ${steps.create ? 'added' : 'updated'}`,
        changes: steps.create ? { ...findGroup(args.name) } : updated,
      };
    },
  }),
  absent: phases({
    inspect: (_context, { name }) => findGroup(name),
    plan: ({ name }, group) =>
      group ? pending(name, `Group ${name} would be removed`) : settled(`There is no group ${name}`),
    async apply(_context, { name }) {
      await deleteGroup(name);
      return { result: true, comment: `Group ${name} was removed`, changes: new Map([[name, '']]) };
    },
  }),
});
