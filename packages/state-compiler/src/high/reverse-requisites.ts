import { isDict, str, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';
import { Amendments, type Target, targetFor } from './amendments.js';
import type { Lookup } from './lookup.js';
import { type Entry, type High, isSingleArgument, itemPlace, type State, statesOf } from './model.js';
import { kindOf, named, refuse, warn } from './report.js';

/** The arguments that change another state, or take from one. `listen_in` is not among them: it acts after the run. */
const REACHING = new Set<Value | undefined>([
  'require_in',
  'watch_in',
  'onfail_in',
  'onchanges_in',
  'prereq_in',
  'use_in',
  'prereq',
  'use',
]);
const NOT_INHERITED = new Set([...REACHING, 'require', 'watch', 'onfail', 'onfail_stop', 'onchanges', 'name', 'names']);

/** Salt's repeats change no run and grow with the square of a list's length, so a longer list goes without them. */
const MAX_REPEATED = 200;

/** One requisite of one state, being worked through. */
interface Reach {
  readonly high: High;
  readonly lookup: Lookup;
  readonly amendments: Amendments;
  readonly state: State;
  /** Such as `watch_in`. */
  readonly kind: string;
  /** It and its state, in words. */
  readonly what: string;
}

/** Turns `x_in` into `x` on the other state, pairs `prereq` with `prerequired`, and copies arguments for `use`. */
export function applyReverseRequisites(high: High, lookup: Lookup, disabled: ReadonlySet<Value>): void {
  const amendments = new Amendments();
  for (const state of statesOf(high)) {
    for (const entry of state.entries) {
      if (!REACHING.has(entry.key)) continue;
      const kind = str(entry.key ?? null);
      const what = `"${kind}" of ${named(state.declaration)}`;
      if (!disabled.has(kind)) read({ high, lookup, amendments, state, kind, what }, entry);
    }
  }
  amendments.apply(high, lookup);
}

function read(reach: Reach, entry: Entry): void {
  const { value } = entry;
  if (isDict(value)) {
    for (const [module, name] of value) linkBack(reach, { module: str(module), name: str(name), place: entry.place });
  } else if (Array.isArray(value)) {
    // Salt goes over all the earlier items again for each new one, and the repeats show in the low data.
    let soFar: Target[] = [];
    for (const [index, item] of value.entries()) {
      const targets = targetsOf(reach, item, itemPlace(entry, index));
      if (!targets) continue;
      const startsAfresh = value.length > MAX_REPEATED || (isDict(item) && item.keys().next().value === 'sls');
      soFar = startsAfresh ? targets : [...soFar, ...targets];
      for (const target of soFar) relate(reach, target);
    }
  } else if (value !== null && reach.kind !== 'prereq')
    ignore(reach, `it is ${kindOf(value)}, not a list`, entry.place);
}

function targetsOf(reach: Reach, item: Value, place: Place | undefined): Target[] | undefined {
  const { high, lookup, what } = reach;
  if (!isDict(item)) {
    const state = lookup.findBare(str(item));
    if (!state) ignoreMissing(reach, undefined, str(item), place);
    return state && [targetFor(state, place)];
  }
  const [[key, name = null] = []] = item;
  if (key === undefined) return undefined;
  const module = str(key);
  if (module === 'sls') {
    const states = lookup.inSls(str(name));
    if (states.length === 0) ignore(reach, `the SLS "${str(name)}" declares no state in this run`, place);
    return states.map((state) => targetFor(state, place));
  }
  if (!module.includes('.')) return [{ module, name: str(name), place }];
  const help = `did you mean "${module.split('.')[0]}"?`;
  if (reach.kind !== 'prereq')
    refuse(high, 'malformed-requisite', `${what} names the function "${module}"`, place?.span(), help);
  return undefined;
}

function relate(reach: Reach, target: Target): void {
  const { lookup, amendments, state, kind, what } = reach;
  const own = targetFor(state, target.place);
  if (kind === 'prereq_in') amendments.link(own, 'prerequired', target, what);
  if (kind !== 'prereq' && kind !== 'use' && kind !== 'use_in') return linkBack(reach, target);
  const others = lookup.find(target.module, target.name);
  if (others.length === 0) ignoreMissing(reach, target.module, target.name, target.place);
  for (const other of others) {
    if (kind === 'prereq') amendments.link(targetFor(other, target.place), 'prerequired', own, what);
    else if (kind === 'use') amendments.add(own, inheritance(state, other), what);
    else amendments.add(targetFor(other, target.place), inheritance(other, state), what);
  }
}

function linkBack({ amendments, state, kind, what }: Reach, target: Target): void {
  amendments.linkBack(target, kind.replace('_in', ''), state, what);
}

function inheritance(heir: State, model: State): Entry[] {
  const own = new Set(heir.entries.filter(isSingleArgument).map((entry) => entry.key));
  return model.entries.filter(
    (entry) => isSingleArgument(entry) && !own.has(entry.key) && !NOT_INHERITED.has(entry.key),
  );
}

function ignoreMissing(reach: Reach, module: string | undefined, name: string, place: Place | undefined): void {
  ignore(reach, `"${name}" is not in this run`, place, reach.lookup.advice(module, name));
}

function ignore({ high, kind, what }: Reach, why: string, place: Place | undefined, help?: string): void {
  // A `prereq` stays on its state, so the graph reports what it cannot find.
  if (high.incomplete || kind === 'prereq') return;
  warn(high, 'ignored-requisite', `${what} has no effect: ${why}`, place?.span(), help);
}
