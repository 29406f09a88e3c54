import { loadPython, type StateContext } from '@salt-ts/catalog/internal';
import { type Dict, isDict, repr, SaltError, type Value } from '@salt-ts/core/internal';
import { ORDERING_REQUISITES, tagOf } from '@salt-ts/state-compiler/internal';
import { hasSlots } from '@salt-ts/state-runtime/internal';
import { shownName } from './python-modules.js';

/** A state that has one of these must wait for its own turn, and may not run at all. */
const CONDITIONS = [...ORDERING_REQUISITES, 'onlyif', 'unless', 'creates'];

/** For each run, by tag: the low data that a `mod_aggregate` has changed. */
const edits = new WeakMap<object, Map<string, Dict>>();

function isAskedFor({ low, opts }: StateContext): boolean {
  const setting = low.has('aggregate') ? low.get('aggregate') : opts.get('state_aggregate');
  return setting === true || (Array.isArray(setting) && setting.includes(low.get('state') ?? null));
}

const canBeTaken = (chunk: Dict): boolean => !CONDITIONS.some((key) => chunk.has(key)) && !hasSlots(chunk);

/** A state's low data, once the `mod_aggregate` of `file` has had its say. */
export async function aggregatedLow(context: StateContext, file: string): Promise<Dict> {
  const { lowstate } = context;
  const edited = edits.get(lowstate) ?? new Map<string, Dict>();
  edits.set(lowstate, edited);
  const tag = tagOf(context.low);
  const low = edited.get(tag) ?? context.low;
  if (low.has('__agg__') || !isAskedFor(context)) return low;

  const offered = lowstate.filter((chunk) => tagOf(chunk) === tag || canBeTaken(chunk));
  const chunks = offered.map((chunk) => (tagOf(chunk) === tag ? low : (edited.get(tagOf(chunk)) ?? chunk)));
  const shown = shownName('states', file);
  const job = { op: 'aggregate', body: { file, low, chunks }, file: shown, keeps: true } as const;
  const [merged = null, ...after] = (await (await loadPython()).runPython(context, job)) as Value[];
  if (!isDict(merged)) throw new SaltError('bad-return', `mod_aggregate of ${shown} must return the low data`);
  for (const [index, chunk] of offered.entries()) {
    const now = after[index];
    if (isDict(now) && repr(now) !== repr(chunk)) edited.set(tagOf(chunk), now);
  }
  edited.set(tag, merged.set('__agg__', true));
  return merged;
}
