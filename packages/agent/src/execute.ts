import { callFunction, type Job } from '@salt-ts/catalog/internal';
import { type Dict, isDict, knownSecrets, truthy, type Value } from '@salt-ts/core/internal';
import type { Minion } from './minion.js';

export interface Call {
  readonly fun: string;
  readonly args: readonly Value[];
  readonly kwargs: Dict;
}

export interface CallResult {
  readonly value: Value;
  readonly retcode: number;
  /** The outputter that suits the value. */
  readonly out: string | undefined;
}

/** Runs one function for an operator, and works out its exit status. */
export async function execute(minion: Minion, job: Job, { fun, args, kwargs }: Call): Promise<CallResult> {
  const context = await minion.context({ ...job, retcode: 0 }, fun);
  const value = await callFunction(context, fun, args, kwargs);
  const saysFailed = isDict(value) && ['result', 'success'].some((key) => value.has(key) && !truthy(value.get(key)));
  const out = (await context.functions.find(fun))?.spec.output;
  const shown = fun.startsWith('state.') ? knownSecrets.mask(value) : value;
  return { value: shown, retcode: context.job.retcode || (saysFailed ? 1 : 0), out };
}

/** Whether a function is quick enough for the daemon's own process. So is the refusal of one that does not exist. */
export async function isLight(minion: Minion, fun: string): Promise<boolean> {
  await minion.reloadModules();
  // A tree's own code is never light, and finding that out would run it.
  if (minion.modules.functions.isOverlaid(fun.split('.')[0] ?? '')) return false;
  const definition = await minion.modules.functions.find(fun);
  return definition === undefined || definition.spec.light === true;
}
