import {
  type Args,
  cmdStateSpecs as specs,
  implementStates,
  type Outcome,
  pending,
  type Phases,
  phases,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { truthy } from '@salt-ts/core/internal';
import { idle } from '../state/reporting.js';
import { type Ran, runCommand } from './command.js';
import { MissingScript, runScript } from './script.js';
import { statefulOutcome, testCommandOf } from './stateful.js';

type RunArgs = Args<typeof specs.run.params>;
type ScriptArgs = Args<typeof specs.script.params>;

function outcomeOf({ result: ran, timedOut }: Ran, args: RunArgs): Outcome {
  const forgiven = timedOut && args.ignore_timeout;
  const result = forgiven || !ran.retcode;
  if (truthy(args.stateful) && !timedOut) return statefulOutcome(ran, result);
  const changes = { ...ran, ...(forgiven && { retcode: 0 }), ...(args.hide_output && { stdout: '', stderr: '' }) };
  return { result, comment: `Command "${args.name}" run`, changes };
}

/** `execute` runs the command that `name` gives. */
function commandState<A extends RunArgs>(
  execute: (context: StateContext, args: A) => Promise<Outcome>,
  showsCommand: boolean,
): Phases<A> {
  return phases({
    // The author gave this command for the very purpose of a dry run.
    inspect(context, args: A) {
      const name = truthy(context.opts.get('test')) ? testCommandOf(args.stateful) : undefined;
      return name === undefined ? undefined : execute(context, { ...args, name });
    },
    plan(args, forecast) {
      if (forecast)
        return { steps: null, dryRun: forecast.result && forecast.changes ? { ...forecast, result: null } : forecast };
      const changes = showsCommand && !truthy(args.stateful) ? { cmd: args.name } : undefined;
      return pending(null, `Command "${args.name}" would be run`, changes);
    },
    apply: (context, args) => execute(context, args),
  });
}

const run = commandState<RunArgs>(
  async (context, args) =>
    outcomeOf(await runCommand(context, args.name, { ...args, python_shell: args.python_shell ?? true }), args),
  true,
);

const script = commandState<ScriptArgs>(async (context, args) => {
  const [, first = '', rest] = /^\s*(\S*)(?:\s+(.*))?$/s.exec(args.name) ?? [];
  const variables = new Map([...args.kwargs, ...(args.defaults ?? []), ...(args.context ?? [])]);
  const wanted = { source: args.source ?? first, args: truthy(args.args) ? args.args : rest, variables };
  try {
    return outcomeOf(await runScript(context, wanted, { ...args, python_shell: args.python_shell ?? true }), args);
  } catch (error) {
    if (!(error instanceof MissingScript)) throw error;
    const changes = { pid: 0, retcode: 1, stdout: '', stderr: '', cache_error: true };
    return { result: false, comment: error.message, changes };
  }
}, false);

export default implementStates(specs, {
  run: { ...run, onWatch: run },
  wait: { ...idle, onWatch: run },
  watch: { ...idle, onWatch: run },
  script: { ...script, onWatch: script },
  wait_script: { ...idle, onWatch: script },
});
