import { type Dict, didYouMean, type MaybePromise, SaltError, type Value } from '@salt-ts/core/internal';
import { checkMarks } from '../../claims/check.js';
import type { Rendering } from '../evaluate/rendering.js';
import { type FilterGroup, saltFilterGroups } from '../salt-filters/index.js';
import { callNative, type Filter, type Native } from '../signature.js';
import { COLLECTION_FILTERS } from './collections.js';
import { SCALAR_FILTERS } from './scalars.js';
import { SELECTION_FILTERS } from './selection.js';

const RARE_FILTERS: readonly FilterGroup[] = [
  { names: ['filesizeformat', 'striptags', 'urlencode', 'urlize', 'xmlattr'], load: () => import('./web.js') },
  { names: ['pprint', 'wordwrap'], load: () => import('./layout.js') },
];

/** Later groups win, so Salt's filters replace Jinja's. */
const groups = new Map(
  [...RARE_FILTERS, ...saltFilterGroups].flatMap((group) => group.names.map((name) => [name, group])),
);
const loaded = new Map<string, Filter>();

function commonFilter(name: string): Native<Rendering> | undefined {
  return SCALAR_FILTERS.get(name) ?? COLLECTION_FILTERS.get(name) ?? SELECTION_FILTERS.get(name);
}

export function hasFilter(name: string): boolean {
  return groups.has(name) || commonFilter(name) !== undefined;
}

/** The error for a name that is no filter's, and undefined for one that is. */
export function unknownFilter(name: string): SaltError | undefined {
  if (hasFilter(name)) return undefined;
  const names = [SCALAR_FILTERS, COLLECTION_FILTERS, SELECTION_FILTERS, groups].flatMap((table) => [...table.keys()]);
  return new SaltError('unknown-filter', `there is no filter "${name}"`, { help: didYouMean(name, names) });
}

/** `args` starts with the value before the `|`. Only the first use of a group's filter has to wait. */
export function applyFilter(
  name: string,
  args: Value[],
  kwargs: Dict | undefined,
  rendering: Rendering,
): MaybePromise<Value> {
  const { claims } = rendering;
  if (!claims) return runFilter(name, args, kwargs, rendering);
  const [text] = args;
  if (typeof text === 'string' && (name === 'load_yaml' || name === 'load_json')) {
    // An author who parses a minion's text by itself asks for its structure.
    const pasted = claims.marksOf(text)?.filter(({ start, end }) => end - start < text.length);
    checkMarks({ file: `<text given to ${name}>`, text }, pasted);
  }
  return claims.follow(name, args, kwargs, () => runFilter(name, args, kwargs, rendering));
}

function runFilter(name: string, args: Value[], kwargs: Dict | undefined, rendering: Rendering): MaybePromise<Value> {
  const group = groups.get(name);
  if (!group) {
    const common = commonFilter(name);
    if (!common) throw unknownFilter(name);
    return callNative(name, common, rendering, args, kwargs);
  }
  const known = loaded.get(name);
  if (known) return callNative(name, known, rendering.options, args, kwargs);
  return load(name, group).then((filter) => callNative(name, filter, rendering.options, args, kwargs));
}

async function load(name: string, group: FilterGroup): Promise<Filter> {
  const filter = (await group.load()).default[name];
  if (!filter) throw new SaltError('unknown-filter', `there is no filter "${name}"`);
  loaded.set(name, filter);
  return filter;
}
