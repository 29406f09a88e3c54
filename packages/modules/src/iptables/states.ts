import {
  type Args,
  type Context,
  implementStates,
  iptablesStateSpecs as specs,
  mustBind,
  type Outcome,
  pending,
  phases,
  type Phases,
  settled,
} from '@salt-ts/catalog/internal';
import { dict, isDict, messageOf, SaltError, truthy } from '@salt-ts/core/internal';
import { commandLine, hasRule, iptables, type Place, placeNumber, readChain, saveRules } from './firewall.js';
import { ruleWords } from './rule.js';

type RuleArgs = Args<typeof specs.insert.params>;
type Shared = Pick<RuleArgs, 'name' | 'family' | 'save'>;

/** One run of iptables that is still to be made. */
interface Step {
  readonly place: Place & Shared;
  readonly command: string;
  readonly position?: number | undefined;
  readonly words?: readonly string[];
}

async function carryOut(context: Context, { place, command, position, words = [] }: Step): Promise<void> {
  const number = position === undefined ? [] : [await placeNumber(place, position, command === '-I')];
  await iptables(place, command, [...number, ...words]);
  if (truthy(place.save))
    await saveRules(context, place.family, typeof place.save === 'string' ? place.save : undefined);
}

function describe(steps: readonly Step[]): string {
  return steps
    .map(({ place, command, position, words = [] }) =>
      commandLine(place, command, position === undefined ? words : [String(position), ...words]).join(' '),
    )
    .join('\n');
}

/** Salt reports every change to the firewall under the key `locale`. */
function stepping<A extends Shared>(stepsOf: (args: A) => Promise<Step[]>): Phases<A> {
  return phases<A, Step[], Step[]>({
    inspect: (_context, args) => stepsOf(args),
    plan: ({ name }, steps) =>
      steps.length === 0
        ? settled(`${name} is already as asked`)
        : pending(steps, `This would run:\n${describe(steps)}`),
    async apply(context, { name }, steps): Promise<Outcome> {
      for (const [done, step] of steps.entries()) {
        const problem = await carryOut(context, step).catch(messageOf);
        if (problem !== undefined)
          return { result: false, comment: problem, changes: done > 0 ? { locale: name } : {} };
      }
      return { result: true, comment: `This was run:\n${describe(steps)}`, changes: { locale: name } };
    },
  });
}

/** The state's own rule, or those in its `rules`, which take the state's place as their default. */
function listRules(args: RuleArgs, isPlaced: boolean): RuleArgs[] {
  const { name, table, family, chain, save } = args;
  const rules = args.rules?.map((rule) => {
    if (!isDict(rule)) throw new SaltError('invalid-argument', 'each item of "rules" must be a dict');
    return mustBind(
      specs.insert,
      [],
      new Map([...dict({ name, table, family, chain, save }), ...rule, ...dict(isPlaced ? {} : { position: null })]),
    );
  }) ?? [args];
  if (rules.some((rule) => !rule.chain)) throw new SaltError('missing-argument', 'a rule needs a "chain"');
  return rules;
}

async function stepsFor(command: '-A' | '-I' | '-D', args: RuleArgs): Promise<Step[]> {
  const steps: Step[] = [];
  for (const place of listRules(args, command !== '-A')) {
    const words = ruleWords(place.options);
    if (command === '-D' && words.length === 0 && place.position !== undefined) {
      if (((await readChain(place))?.length ?? 0) >= Math.abs(place.position))
        steps.push({ place, command, position: place.position });
    } else if ((await hasRule(place, words)) === (command === '-D')) {
      steps.push({ place, command, words, position: command === '-I' ? (place.position ?? 1) : undefined });
    }
  }
  return steps;
}

export default implementStates(specs, {
  append: stepping((args: Args<typeof specs.append.params>) => stepsFor('-A', { ...args, position: undefined })),
  insert: stepping((args: RuleArgs) => stepsFor('-I', args)),
  delete: stepping((args: RuleArgs) => stepsFor('-D', args)),
  chain_present: stepping(async (args: Shared & Place) => {
    const place = { ...args, chain: args.name };
    return (await readChain(place)) ? [] : [{ place, command: '-N' }];
  }),
  chain_absent: stepping(async (args: Shared & Place) => {
    const place = { ...args, chain: args.name };
    return (await readChain(place)) ? ['-F', '-X'].map((command) => ({ place, command })) : [];
  }),
  set_policy: stepping(async (place: Args<typeof specs.set_policy.params>) =>
    (await readChain(place))?.policy === place.policy ? [] : [{ place, command: '-P', words: [place.policy] }],
  ),
  flush: stepping(async (place: Shared & Place) => [{ place, command: '-F' }]),
});
