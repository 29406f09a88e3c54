import { type Context, pending, type Phases, phases, refused, settled } from '@salt-ts/catalog/internal';
import { dict, equals, type Value } from '@salt-ts/core/internal';
import { changeEntry, type Routine } from './routine-settings.js';

interface EntryGoal<A> {
  readonly routine: Routine;
  current(context: Context, name: string): Promise<Value | undefined>;
  /** None for no entry, and undefined when the state needs one that is not there. */
  wanted(args: A, current: Value): Value | undefined;
  persists(args: A): boolean;
  /** The word for a change to an entry that exists, where old and new would say too much. */
  readonly word?: string;
}

/** A state that keeps one entry of the schedule, or one beacon, as wanted. */
export function entryState<A extends { readonly name: string }>(goal: EntryGoal<A>): Phases<A> {
  return phases({
    inspect: async (context, { name }: A) => (await goal.current(context, name)) ?? null,
    plan(args, old) {
      const entry = goal.wanted(args, old);
      if (entry === undefined) return refused(`There is no ${args.name} in the ${goal.routine}`);
      if (equals(old, entry)) return settled(`${args.name} is as asked`);
      const change = old === null ? 'added' : entry === null ? 'removed' : (goal.word ?? dict({ old, new: entry }));
      const changes = new Map([[args.name, change]]);
      return pending({ entry, changes }, `${args.name} would change in the ${goal.routine}`, changes);
    },
    async apply(context, args, { entry, changes }) {
      await changeEntry(context, goal.routine, args.name, entry, goal.persists(args));
      return { result: true, comment: `${args.name} changed in the ${goal.routine}`, changes };
    },
  });
}
