import {
  callFunction,
  grainsStateSpecs,
  implementStates,
  type Outcome,
  pending,
  type Phases,
  phases,
  type Plan,
  refused,
  settled,
} from '@salt-ts/catalog/internal';
import { type Data, dict, type Dict, equals, str, traverse, truthy, type Value } from '@salt-ts/core/internal';

interface Located {
  readonly name: string;
  readonly delimiter: string;
}

/** The one write that a grains state makes. */
interface Write {
  readonly val: Value;
  readonly force?: boolean;
  readonly destructive?: boolean;
  readonly comment: string;
  /** What to report, given the top-level grain as it was stored. */
  readonly changes: (stored: Value) => Data;
}

function grainState<A extends Located>(plan: (args: A, grain: Value | undefined) => Plan<Write>): Phases<A> {
  return phases({
    inspect: async (context, { name, delimiter }: A) => traverse(await context.grains(), name, delimiter),
    plan,
    async apply(
      context,
      { name, delimiter },
      { val, force = false, destructive = false, comment, changes },
    ): Promise<Outcome> {
      const keywords = dict({ key: name, val, force, destructive, delimiter });
      const answer = (await callFunction(context, 'grains.set', [], keywords)) as Dict;
      if (answer.get('result') !== true) return { result: false, comment: str(answer.get('comment') ?? '') };
      return { result: true, comment, changes: changes(answer.get('changes') ?? null) };
    },
  });
}

const listOf = (value: Value): Value[] => (Array.isArray(value) ? value : [value]);
const holds = (list: readonly Value[], item: Value): boolean => list.some((other) => equals(other, item));
const notList = (name: string): Plan<never> => refused(`The grain ${name} is not a list`);

export default implementStates(grainsStateSpecs, {
  exists: grainState(({ name }, grain) =>
    grain === undefined ? refused(`There is no grain ${name}`) : settled(`The grain ${name} exists`),
  ),

  present: grainState(({ name, value, force }, grain) => {
    if (grain !== undefined && equals(grain, value)) return settled(`The grain ${name} is as asked`);
    const write = {
      val: value,
      force,
      comment: `Set the grain ${name} to ${str(value)}`,
      changes: (stored: Value) => stored,
    };
    const preview = grain === undefined ? { new: name } : { changed: new Map([[name, value]]) };
    return pending(write, `The grain ${name} would be set`, preview);
  }),

  list_present: grainState(({ name, value }, grain) => {
    if (truthy(grain) && !Array.isArray(grain)) return notList(name);
    const list = Array.isArray(grain) ? grain : [];
    // As in Salt, all the items are added if one is missing.
    if (Array.isArray(grain) && listOf(value).every((item) => holds(list, item)))
      return settled(`${str(value)} is in the grain ${name}`);
    const comment = `Added ${str(value)} to the grain ${name}`;
    const write = { val: list.concat(value), force: true, comment, changes: (stored: Value) => ({ new: stored }) };
    return pending(write, `${str(value)} would be added to the grain ${name}`, { new: grain ?? '' });
  }),

  list_absent: grainState(({ name, value }, grain) => {
    if (!truthy(grain)) return settled(`There is no grain ${name}`);
    if (!Array.isArray(grain)) return notList(name);
    const deleted = listOf(value).filter((item) => holds(grain, item));
    if (deleted.length === 0) return settled(`${str(value)} is not in the grain ${name}`);
    const val = grain.filter((item) => !holds(deleted, item));
    const write = {
      val,
      force: true,
      comment: `Removed ${str(value)} from the grain ${name}`,
      changes: () => ({ deleted }),
    };
    return pending(write, `${str(value)} would be removed from the grain ${name}`, { deleted });
  }),

  absent: grainState(({ name, destructive, force }, grain) => {
    if (grain === undefined || (grain === null && !destructive)) return settled(`The grain ${name} is not set`);
    const changes = destructive ? { deleted: name } : { grain: name, value: null };
    const fate = destructive ? 'deleted' : 'set to None';
    const write = { val: null, force, destructive, comment: `The grain ${name} was ${fate}`, changes: () => changes };
    return pending(write, `The grain ${name} would be ${fate}`, changes);
  }),

  append: grainState(({ name, value, convert }, grain) => {
    if (grain === undefined) return refused(`There is no grain ${name}`);
    if (!Array.isArray(grain) && !convert) return notList(name);
    if (Array.isArray(grain) && holds(grain, value)) return settled(`${str(value)} is in the grain ${name}`);
    const val = Array.isArray(grain) ? grain.concat(value) : [...(grain === null ? [] : [grain]), value];
    const write = {
      val,
      force: true,
      comment: `Added ${str(value)} to the grain ${name}`,
      changes: () => ({ added: value }),
    };
    return pending(write, `${str(value)} would be added to the grain ${name}`, { added: value });
  }),
});
