import { existsSync } from 'node:fs';
import { callFunction, type Context, type StateContext } from '@salt-ts/catalog/internal';
import { type Dict, isDict, messageOf, SaltError, str, traverse, truthy, type Value } from '@salt-ts/core/internal';
import { type Report, unchanged } from './report.js';
import { fillSlots } from './slots.js';

/** The arguments of a state that its guards' commands run with. */
const INHERITED = ['cwd', 'root', 'runas', 'env', 'prepend_path', 'umask', 'timeout', 'success_retcodes', 'shell'];

export function hasGuards(chunk: Dict): boolean {
  return chunk.has('onlyif') || chunk.has('unless') || chunk.has('creates');
}

/** The report of a state that `onlyif`, `unless` or `creates` holds back, or undefined if it may run. */
export async function checkGuards(context: StateContext): Promise<Report | undefined> {
  const { low } = context;
  const reasons: string[] = [];
  if (low.has('onlyif') && !(await allHold(context, 'onlyif'))) reasons.push('onlyif condition is false');
  if (conditions(low, 'unless').length > 0 && (await allHold(context, 'unless'))) {
    reasons.push('unless condition is true');
  }
  const paths = conditions(low, 'creates');
  if (paths.length > 0 && paths.every((path) => typeof path === 'string' && existsSync(path))) {
    reasons.push(`${paths.map(str).join(', ')} ${paths.length === 1 ? 'exists' : 'exist'}`);
  }
  return reasons.length > 0 ? unchanged(true, reasons.join('\n'), { skip_watch: true }) : undefined;
}

/** Lets the commands of `check_cmd` decide a state's result. */
export async function checkResult(context: StateContext, report: Report): Promise<Report> {
  const commands = conditions(context.low, 'check_cmd').filter((command) => command !== null);
  for (const command of commands) {
    if (await succeeds(context, str(command), new Map())) continue;
    return { ...report, result: false, comment: `check_cmd failed the state: ${str(command)}` };
  }
  if (commands.length === 0 || report.result !== false) return report;
  return { ...report, result: true, comment: 'check_cmd passed the state' };
}

function conditions(low: Dict, argument: string): readonly Value[] {
  const value = low.get(argument);
  if (value === undefined) return [];
  return Array.isArray(value) ? value : [value];
}

async function allHold(context: StateContext, guard: 'onlyif' | 'unless'): Promise<boolean> {
  for (const condition of conditions(context.low, guard)) {
    if (!(await holds(context, guard, condition))) return false;
  }
  return true;
}

async function holds(context: StateContext, guard: string, condition: Value): Promise<boolean> {
  if (isDict(condition)) return functionHolds(context, guard, condition);
  if (typeof condition !== 'string') return truthy(condition);
  const excluded = conditions(context.low, 'cmd_opts_exclude');
  const options = new Map([...context.low].filter(([key]) => INHERITED.includes(str(key)) && !excluded.includes(key)));
  // The command gets `runas` from the options or not at all.
  const outsideState: StateContext = { ...context, low: new Map() };
  try {
    return await succeeds(outsideState, condition, options);
  } catch (error) {
    // A `cwd` or `runas` that an earlier state has yet to make is a condition that does not hold.
    context.log.warning(`The ${guard} command could not be run: ${messageOf(error)}`);
    return false;
  }
}

async function succeeds(context: Context, command: string, options: Dict): Promise<boolean> {
  const keywords = new Map([...options, ['python_shell', true], ['ignore_retcode', true]]);
  return (await callFunction(context, 'cmd.retcode', [command], keywords)) === 0;
}

async function functionHolds(context: Context, guard: string, condition: Dict): Promise<boolean> {
  const keywords = await fillSlots(context, condition);
  const [name, args = [], path] = ['fun', 'args', 'get_return'].map((key) => keywords.get(key));
  for (const key of ['fun', 'args', 'get_return']) keywords.delete(key);
  if (typeof name !== 'string') {
    throw new SaltError('bad-guard', `a dict in ${guard} needs "fun", the function to call`, {
      help: 'if this is a command with ": " in it, quote it',
    });
  }
  const job = { ...context.job, retcode: 0 };
  const returned = await callFunction({ ...context, job }, name, Array.isArray(args) ? args : [args], keywords);
  return job.retcode === 0 && truthy(truthy(path) ? traverse(returned, str(path ?? null)) : returned);
}
