import {
  type Args,
  type Context,
  type orchestrationStateSpecs as specs,
  type Outcome,
  pending,
  type Phases,
  phases,
} from '@salt-ts/catalog/internal';
import { type Dict, dict, formatError, isDict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { callOnMaster, type MasterCall } from './local-master.js';

type CallArgs = Args<typeof specs.runner.params>;
type ParallelArgs = Args<typeof specs.parallel_runners.params>;

/** These belong to the runtime, and in Salt they also reach the runner, where they have a meaning. */
const PASSED_ON = ['saltenv', 'test'];

async function perform(context: Context, kind: 'runner' | 'wheel', call: MasterCall): Promise<Outcome> {
  const reply = await callOnMaster(context, kind, call);
  const result = reply.success && !reply.retcode;
  const value = call.asynchronous
    ? dict({ tag: `salt/${kind === 'runner' ? 'run' : kind}/${reply.jid}`, jid: reply.jid })
    : reply.return;
  const ending = !result ? 'failed' : call.asynchronous ? 'was started' : 'ran';
  return { result, comment: `${call.name} ${ending}.`, changes: { return: value }, extra: { __jid__: reply.jid } };
}

export function callOf(kind: 'runner' | 'wheel'): Phases<CallArgs> {
  return phases({
    inspect() {},
    plan: ({ name }: CallArgs) => pending(null, `${name} would be called.`),
    apply(context, args) {
      const passed = [...context.low].filter(([key]) => PASSED_ON.includes(str(key)));
      return perform(context, kind, { ...args, kwarg: new Map([...args.kwarg, ...passed, ...args.kwargs]) });
    },
  });
}

function readCall(label: Value, written: Value): MasterCall {
  const settings: Dict = new Map([written ?? []].flat().flatMap((part) => (isDict(part) ? [...part] : [[part, null]])));
  const [name, arg, kwarg] = [
    settings.get('name') ?? label,
    settings.get('arg') ?? [],
    settings.get('kwarg') ?? dict(),
  ];
  const stray = [...settings.keys()].find((key) => key !== 'name' && key !== 'arg' && key !== 'kwarg');
  if (stray === undefined && Array.isArray(arg) && isDict(kwarg)) return { name: str(name), arg, kwarg };
  throw new SaltError(
    'invalid-argument',
    `the runner "${str(label)}" takes a "name", an "arg" list and a "kwarg" dict`,
  );
}

/** What a runner changed. For an orchestration that is what its states changed, and for any other its return. */
function changesOf({ changes }: Outcome): Value {
  const value = (changes as { return?: Value } | undefined)?.return ?? null;
  const runs = isDict(value) && value.get('outputter') === 'highstate' ? value.get('data') : undefined;
  if (!isDict(runs)) return value;
  const isQuiet = (run: Value): boolean =>
    isDict(run) && [...run.values()].every((one) => isDict(one) && one.get('result') && !truthy(one.get('changes')));
  return [...runs.values()].every(isQuiet) ? null : value;
}

export const parallelRunners: Phases<ParallelArgs> = phases({
  inspect() {},
  plan({ runners }: ParallelArgs) {
    const calls = Array.from(runners, ([label, written]) => ({ label, call: readCall(label, written) }));
    return pending(calls, `${calls.map(({ call }) => call.name).join(', ')} would be called.`);
  },
  async apply(context, _args, calls) {
    const failure = (error: unknown): Outcome => ({ result: false, comment: formatError(error) });
    const ends = await Promise.all(
      calls.map(async ({ label, call }) => ({ label, ...(await perform(context, 'runner', call).catch(failure)) })),
    );
    const ret: Dict = new Map(
      ends.map((end) => [end.label, changesOf(end)] as const).filter(([, one]) => one !== null),
    );
    return {
      result: ends.every(({ result }) => result),
      comment: ends.map(({ label, comment }) => `${str(label)}: ${comment}`).join('\n'),
      changes: ret.size > 0 ? { ret } : {},
    };
  },
});
