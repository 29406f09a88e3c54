import { callFunction, type Context } from '@salt-ts/catalog/internal';
import { type Dict, isDict, str, truthy } from '@salt-ts/core/internal';
import { functionOf } from '@salt-ts/state-compiler/internal';
import { type Report, unchanged } from './report.js';

const SETTING = 'global_state_conditions';

/** The report of a state that `global_state_conditions` keeps from running. Every target that applies must match. */
export async function unmetConditions(context: Context, chunk: Dict): Promise<Report | undefined> {
  const conditions = context.opts.get(SETTING) ?? (await context.pillar()).get(SETTING);
  if (!isDict(conditions)) return undefined;
  const targets = ['*', chunk.get('state') ?? '', functionOf(chunk)].flatMap((key) => conditions.get(key) ?? []);
  for (const target of targets) {
    if (truthy(await callFunction(context, 'match.compound', [target], new Map()))) continue;
    const comment = `Not run: this minion does not match "${str(target)}" of ${SETTING}`;
    return { ...unchanged(true, comment), result: null };
  }
  return undefined;
}
