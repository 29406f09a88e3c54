import {
  type Args,
  callFunction,
  type orchestrationStateSpecs as specs,
  type Outcome,
  pending,
  type Phases,
  phases,
  type StateContext,
} from '@salt-ts/catalog/internal';
import type { Outcome as JobOutcome } from '@salt-ts/client/internal';
import { type Dict, dict, isDict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { packArguments } from '@salt-ts/transport/internal';
import { splitCommas } from '../host/operands.js';
import { type FleetRun, hasReturned, runOnFleet } from './fleet-job.js';
import { jobArguments } from './job-arguments.js';

type StateArgs = Args<typeof specs.state.params>;
type FunctionArgs = Args<typeof specs.function.params>;

const NOBODY: Outcome = {
  result: false,
  comment: 'No minion returned. Check the target, and that the minions are up.',
};

/** A minion that gave no return stands as False. */
const returnOf = (outcome: JobOutcome): Value => (hasReturned(outcome) ? (outcome.return ?? null) : false);

const returnsOf = (outcomes: readonly JobOutcome[]): Dict => new Map(outcomes.map((one) => [one.id, returnOf(one)]));

function sentence(label: string, outcomes: readonly JobOutcome[]): string[] {
  const named = outcomes.map((one) => (hasReturned(one) ? one.id : `${one.id} (no return: ${one.status})`));
  return named.length > 0 ? [`${label}: ${named.join(', ')}.`] : [];
}

/** The verdict on a job. `lines` describe it further. */
function judge(run: FleetRun, failed: JobOutcome[], excused: string[], allowed: number, lines: string[]): Outcome {
  const counted = failed.filter(({ id }) => !splitCommas(excused).includes(id));
  const result = counted.length <= allowed && run.skipped.length === 0;
  const skipped = run.skipped.length > 0 ? [`Not started, because of failhard: ${run.skipped.join(', ')}.`] : [];
  const comment = [...sentence(result ? 'Failed, as is allowed' : 'Failed', failed), ...skipped, ...lines].join('\n');
  return { result, comment, extra: run.jid === undefined ? undefined : { __jid__: run.jid } };
}

/** The returns of a minion's states, or undefined when it gave something else, such as a list of errors. */
function statesOf(outcome: JobOutcome): Dict[] | undefined {
  const states = isDict(outcome.return) ? [...outcome.return.values()] : undefined;
  return states?.every(isDict) ? states : undefined;
}

function stateCall(args: StateArgs, test: boolean | undefined): { fun: string; arg: Value[] } {
  const { highstate, top, sls, saltenv, pillar, pillarenv, exclude, queue, concurrent } = args;
  const keywords = dict({ test, pillar, pillarenv, saltenv, exclude, concurrent, queue });
  if (highstate) return { fun: 'state.highstate', arg: packArguments([], keywords) };
  if (top !== undefined) return { fun: 'state.top', arg: packArguments([top], keywords) };
  if (sls?.length) return { fun: 'state.sls', arg: packArguments([sls.join(',')], keywords) };
  throw new SaltError('missing-argument', 'salt.state needs one of "highstate", "sls" and "top"');
}

async function applyStates(context: StateContext, args: StateArgs, test: boolean | undefined): Promise<Outcome> {
  const run = await runOnFleet(context, args, stateCall(args, test));
  if (run.outcomes.length === 0) return NOBODY;
  const failed = run.outcomes.filter((one) => !statesOf(one) || one.retcode !== 0);
  const sound = run.outcomes.filter((one) => !failed.includes(one));
  const changed = sound.filter((one) => statesOf(one)?.some((state) => truthy(state.get('changes'))));
  const unchanged = sound.filter((one) => !changed.includes(one));
  const lines = [...sentence(test ? 'Would change' : 'Changed', changed), ...sentence('No changes', unchanged)];
  const verdict = judge(run, failed, args.fail_minions, args.allow_fail, lines);
  const shown = run.outcomes.filter((one) => !unchanged.includes(one));
  if (shown.length === 0) return verdict;
  const isForecast = test === true || truthy(context.opts.get('test'));
  const changes = { out: 'highstate', ret: returnsOf(shown) };
  return { ...verdict, result: verdict.result && isForecast ? null : verdict.result, changes };
}

export const stateOnMinions: Phases<StateArgs> = phases({
  // A dry run is the minions' own. As in Salt, `test: False` on the state makes it a real one all the same.
  inspect: (context, args: StateArgs) =>
    truthy(context.opts.get('test')) ? applyStates(context, args, args.test ?? true) : undefined,
  plan: (_args, outcome) => (outcome ? { outcome } : pending(null, 'The states would be applied.')),
  apply: (context, args) => applyStates(context, args, args.test),
});

export const functionOnMinions: Phases<FunctionArgs> = phases({
  inspect() {},
  plan: ({ name, tgt }: FunctionArgs) => pending(null, `${name} would run on ${str(tgt)}.`),
  async apply(context, args) {
    const { name, arg, kwarg, fail_function } = args;
    const words = typeof arg === 'string' ? (arg.match(/\S+/g) ?? []) : arg === null ? [] : [arg].flat();
    const warnings = typeof arg === 'string' ? ['"arg" should be a list. This text was split at its spaces.'] : [];
    const run = await runOnFleet(context, args, { fun: name, arg: jobArguments(words, kwarg) });
    if (run.outcomes.length === 0) return { ...NOBODY, warnings };
    const isVetoed = fail_function !== undefined && !truthy(await callFunction(context, fail_function));
    const failed = run.outcomes.filter((one) => isVetoed || one.retcode !== 0 || returnOf(one) === false);
    const lines = sentence(`${name} ran on`, run.outcomes.filter(hasReturned));
    return { ...judge(run, failed, args.fail_minions, 0, lines), changes: { ret: returnsOf(run.outcomes) }, warnings };
  },
});
