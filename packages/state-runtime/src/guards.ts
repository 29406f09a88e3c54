import { existsSync } from 'node:fs';
import { callFunction, type Context, forgetFiles, type StateContext } from '@salt-ts/catalog/internal';
import {
  type Dict,
  isDict,
  messageOf,
  repr,
  SaltError,
  str,
  traverse,
  truthy,
  type Value,
} from '@salt-ts/core/internal';
import { type Report, unchanged } from './report.js';
import { fillSlots } from './slots.js';

/** The arguments of a state that its guards' commands run with. */
const INHERITED = ['cwd', 'runas', 'env', 'prepend_path', 'umask', 'timeout', 'success_retcodes', 'shell'];

export function hasGuards(chunk: Dict): boolean {
  return chunk.has('onlyif') || chunk.has('unless') || chunk.has('creates');
}

export interface Guarded {
  /** The report of a state that is held back. */
  readonly held: Report | undefined;
  readonly warnings: readonly string[];
}

/** Checks `onlyif`, `unless` and `creates`. */
export async function checkGuards(context: StateContext): Promise<Guarded> {
  const { low } = context;
  const [reasons, warnings]: [string[], string[]] = [[], []];
  if (low.has('onlyif') && (await onlyifFails(context, warnings))) reasons.push('onlyif condition is false');
  if (low.has('unless') && (await unlessHolds(context, warnings))) reasons.push('unless condition is true');
  const paths = conditions(low, 'creates');
  if (low.has('creates') && paths.every((path) => typeof path === 'string' && existsSync(path))) {
    reasons.push(`What it creates exists: ${paths.map(str).join(', ')}`);
  }
  const held = reasons.length > 0 ? unchanged(true, reasons.join('\n'), { skip_watch: true }) : undefined;
  return { held, warnings };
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

type Condition = string | Dict;

function isCondition(item: Value): item is Condition {
  return typeof item === 'string' || (isDict(item) && item.has('fun'));
}

function guardItems(low: Dict, guard: string): readonly Value[] {
  const items = conditions(low, guard);
  if (items.length > 0 && !items.includes('')) return items;
  throw new SaltError('bad-guard', `${guard} is empty`, { help: 'give it a command, or leave it out' });
}

function noEffect(guard: string, item: Value): string {
  const help = isDict(item)
    ? 'a dict needs "fun"; quote a command that holds ": "'
    : 'quote "true" or "false" to run it';
  return `${guard}: ${isDict(item) ? 'this dict' : repr(item)} is not a command, and so has no effect (${help})`;
}

/** Salt stops checking at an item that is not a condition, even `False`, and lets the state run. */
async function onlyifFails(context: StateContext, warnings: string[]): Promise<boolean> {
  for (const item of guardItems(context.low, 'onlyif')) {
    if (!isCondition(item)) {
      if (item !== true) warnings.push(noEffect('onlyif', item));
      return false;
    }
    if ((await holds(context, item, warnings)) !== true) return true;
  }
  return false;
}

/** An item that is not a condition, even `True`, never holds. It decides only if it is the last. */
async function unlessHolds(context: StateContext, warnings: string[]): Promise<boolean> {
  let held = false;
  for (const item of guardItems(context.low, 'unless')) {
    held = isCondition(item);
    if (isCondition(item) && (await holds(context, item, warnings)) === false) return false;
    if (!held && item !== false) warnings.push(noEffect('unless', item));
  }
  return held;
}

/** Undefined if a command cannot be started, for want of its `cwd` or `runas`. Either guard then holds the state back. */
async function holds(context: StateContext, condition: Condition, warnings: string[]): Promise<boolean | undefined> {
  if (isDict(condition)) return functionHolds(context, condition);
  const excluded = conditions(context.low, 'cmd_opts_exclude');
  const options = new Map([...context.low].filter(([key]) => INHERITED.includes(str(key)) && !excluded.includes(key)));
  // To another state, `env` may mean something else.
  if (!conditions(options, 'env').every(isDict)) options.delete('env');
  // The command gets `runas` from the options or not at all.
  const outsideState: StateContext = { ...context, low: new Map() };
  try {
    return await succeeds(outsideState, condition, options);
  } catch (error) {
    warnings.push(`The guard's command could not be started: ${messageOf(error)}`);
    return undefined;
  }
}

async function succeeds(context: Context, command: string, options: Dict): Promise<boolean> {
  const keywords = new Map([...options, ['python_shell', true], ['ignore_retcode', true]]);
  return (await callFunction(context, 'cmd.retcode', [command], keywords).finally(() => forgetFiles(context))) === 0;
}

async function functionHolds(context: Context, condition: Dict): Promise<boolean> {
  const keywords = await fillSlots(context, condition);
  const [name, args = [], path] = ['fun', 'args', 'get_return'].map((key) => keywords.get(key));
  for (const key of ['fun', 'args', 'get_return']) keywords.delete(key);
  const job = { ...context.job, retcode: 0 };
  const returned = await callFunction(
    { ...context, job },
    str(name ?? null),
    Array.isArray(args) ? args : [args],
    keywords,
  ).finally(() => forgetFiles(context));
  return job.retcode === 0 && truthy(truthy(path) ? traverse(returned, str(path ?? null)) : returned);
}
