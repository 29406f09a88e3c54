import { setTimeout as sleep } from 'node:timers/promises';
import {
  type Args,
  type Context,
  implementStates,
  type Outcome,
  pending,
  type Phases,
  phases,
  type Plan,
  serviceStateSpecs as specs,
  settled,
  type StateImplementation,
} from '@salt-ts/catalog/internal';
import { messageOf } from '@salt-ts/core/internal';
import { reporting } from '../state/reporting.js';
import { type Action, openServices, requireSystemd, type ServiceOptions, type Status } from './manager.js';

type RunArgs = Args<typeof specs.running.params>;
type Named = ServiceOptions & { readonly name: string; readonly init_delay?: number };

/** What is left out is not looked at. */
export interface Goal {
  readonly running?: boolean | undefined;
  readonly enabled?: boolean | undefined;
}

export type ServiceFacts = Status & Goal;

function describe({ running, enabled }: Goal, words: readonly [string, string]): string {
  const parts = [
    running === undefined ? '' : words[Number(running)],
    enabled === undefined ? '' : enabled ? 'enabled' : 'disabled',
  ];
  return parts.filter(Boolean).join(' and ');
}

async function inspect(context: Context, args: Named, goal: Goal): Promise<ServiceFacts> {
  const services = await openServices(context);
  const { exists, running } = await services.status(args.name, args);
  return {
    exists,
    running,
    enabled: exists && goal.enabled !== undefined ? await services.isEnabled(args.name, args) : undefined,
  };
}

/** The steps are the part of the goal that is not met. */
export function planService(name: string, goal: Goal, facts: ServiceFacts): Plan<Goal> {
  if (!facts.exists) {
    const outcome = { result: !(goal.running ?? goal.enabled), comment: `There is no service ${name}` };
    if (goal.running === undefined && !goal.enabled) return { outcome };
    const comment = `There is no service ${name}; if this run adds it, it would be ${describe(goal, ['stopped', 'started'])}`;
    return { outcome, dryRun: { result: null, comment } };
  }
  const unmet = (key: keyof Goal): boolean | undefined => (goal[key] === facts[key] ? undefined : goal[key]);
  const steps = { running: unmet('running'), enabled: unmet('enabled') };
  if ((steps.running ?? steps.enabled) === undefined)
    return settled(`Service ${name} is already ${describe(goal, ['stopped', 'running'])}`);
  return pending(steps, `Service ${name} would be ${describe(steps, ['stopped', 'started'])}`);
}

async function apply(context: Context, args: Named, steps: Goal): Promise<Outcome> {
  const services = await openServices(context);
  const { name } = args;
  const problems: string[] = [];
  if (steps.running !== undefined) await services.act(steps.running ? 'start' : 'stop', name, args);
  if (steps.enabled !== undefined)
    await services.setEnabled(name, steps.enabled, args).catch((error: unknown) => problems.push(messageOf(error)));
  if (steps.running !== undefined && args.init_delay) await sleep(args.init_delay * 1000);

  const after = await inspect(context, args, steps);
  // A unit that was only queued has not got there yet.
  const arrived = steps.running !== undefined && (after.running === steps.running || args.no_block === true);
  if (steps.running !== undefined && !arrived)
    problems.push(`Service ${name} ${steps.running ? 'was started, but is not running' : 'is still running'}`);
  const toggled = steps.enabled !== undefined && after.enabled === steps.enabled;
  return {
    result: problems.length === 0,
    comment: problems.join('\n') || `Service ${name} was ${describe(steps, ['stopped', 'started'])}`,
    changes: new Map(arrived || toggled ? [[name, arrived || steps.running === undefined]] : []),
  };
}

function converging<A extends Named>(goalOf: (args: A) => Goal): Phases<A> {
  return phases<A, ServiceFacts, Goal>({
    inspect: (context, args) => inspect(context, args, goalOf(args)),
    plan: (args, facts) => planService(args.name, goalOf(args), facts),
    apply,
  });
}

function reactionTo(args: Pick<RunArgs, 'reload' | 'force' | 'full_restart'>, running: boolean): Action[] {
  if (!running) return ['start'];
  if (args.reload) return [args.force ? 'force-reload' : 'reload'];
  return args.full_restart ? ['stop', 'start'] : ['restart'];
}

function reacting(react: (args: RunArgs, running: boolean) => Action[]): Phases<RunArgs> {
  return phases({
    inspect: (context, args: RunArgs) => inspect(context, args, {}),
    plan(args, { running }) {
      const actions = react(args, running);
      return actions.length === 0
        ? settled(`Service ${args.name} is already stopped`)
        : pending(actions, `Service ${args.name} would ${actions.join(' and ')}`);
    },
    async apply(context, args, actions: Action[]) {
      const services = await openServices(context);
      for (const action of actions) await services.act(action, args.name, args);
      if (args.init_delay) await sleep(args.init_delay * 1000);
      return {
        result: true,
        comment: `Service ${args.name} was told to ${actions.join(' and ')}`,
        changes: new Map([[args.name, true]]),
      };
    },
  });
}

/** As in Salt, a watch on a state that has no reaction to it is a failure, so that the missed restart is noticed. */
function withoutReaction<A>(state: Phases<A>): StateImplementation<A> {
  const comment = 'A watched state changed, but only service.running and service.dead can react to that';
  return { ...state, onWatch: reporting(() => ({ outcome: { result: false, comment } })) };
}

function masking(masked: boolean): Phases<Args<typeof specs.masked.params>> {
  const word = masked ? 'masked' : 'unmasked';
  const changesOf = (runtime: boolean) => ({
    [runtime ? 'runtime masked' : 'masked']: { old: !masked, new: masked },
  });
  return phases({
    inspect: async (context, { name, runtime }: Args<typeof specs.masked.params>) =>
      (await requireSystemd(context)).isMasked(name, runtime),
    plan: ({ name, runtime }, current) =>
      current === masked
        ? settled(`Service ${name} is already ${word}`)
        : pending(name, `Service ${name} would be ${word}`, changesOf(runtime)),
    async apply(context, { name, runtime }) {
      await (await requireSystemd(context)).setMasked(name, masked, runtime);
      return { result: true, comment: `Service ${name} was ${word}`, changes: changesOf(runtime) };
    },
  });
}

export default implementStates(specs, {
  running: {
    ...converging(({ enable }: RunArgs) => ({ running: true, enabled: enable })),
    onWatch: reacting(reactionTo),
  },
  dead: {
    ...converging(({ enable }: RunArgs) => ({ running: false, enabled: enable })),
    onWatch: reacting((_args, running) => (running ? ['stop'] : [])),
  },
  enabled: withoutReaction(converging(() => ({ enabled: true }))),
  disabled: withoutReaction(converging(() => ({ enabled: false }))),
  masked: withoutReaction(masking(true)),
  unmasked: withoutReaction(masking(false)),
});
