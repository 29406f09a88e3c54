import { str, type Value } from '@salt-ts/core/internal';
import { silencedBy } from './exclude.js';
import type { Lookup } from './lookup.js';
import { type Entry, type High, isFunction, itemPlace, type State } from './model.js';
import { kindOf, refuse } from './report.js';

/** An extension adds to these lists. Every other argument it replaces, the `_in` requisites among them. */
const CUMULATIVE = new Set<Value | undefined>([
  'require',
  'require_any',
  'watch',
  'watch_any',
  'onchanges',
  'onchanges_any',
  'onfail',
  'onfail_any',
  'onfail_all',
  'onfail_stop',
  'prereq',
  'prerequired',
  'listen',
]);

/** Applies every `extend` block, in the order read. */
export function applyExtensions(high: High, lookup: Lookup): void {
  const isSilenced = silencedBy(high);
  for (const extension of high.extensions.splice(0)) {
    const [module] = extension.states.keys();
    if (module === undefined) continue;
    const target =
      high.declarations.get(extension.id) ??
      lookup.findOne(module, extension.id, {
        code: 'missing-extend-target',
        what: `"extend" in SLS "${str(extension.labels.get('__sls__') ?? null)}"`,
        span: () => extension.place?.span('key'),
      });
    if (!target || isSilenced(extension)) continue;
    for (const added of extension.states.values()) {
      const state = target.states.get(added.module);
      if (state) for (const entry of added.entries) amend(high, lookup, state, entry);
      else {
        const fresh = { ...added, declaration: target };
        target.states.set(added.module, fresh);
        for (const entry of fresh.entries) lookup.note(fresh, entry);
      }
    }
  }
}

/** Puts one entry into a state: in place of the function or argument that it repeats, or else at the end. */
export function amend(high: High, lookup: Lookup, state: State, entry: Entry): void {
  const { entries } = state;
  let repeated = false;
  for (const [index, old] of entries.entries()) {
    if (repeats(entry, old)) {
      entries[index] = CUMULATIVE.has(entry.key) ? joined(high, old, entry) : entry;
      repeated = true;
    } else if (entry.key === 'name' && old.key === 'names') entries[index] = entry;
  }
  if (!repeated) entries.push(entry);
  lookup.note(state, entry);
}

function repeats(entry: Entry, old: Entry): boolean {
  if (isFunction(entry)) return isFunction(old);
  return entry.key !== undefined && entry.key === old.key;
}

function joined(high: High, old: Entry, added: Entry): Entry {
  const [before, after] = [old.value, added.value];
  if (!Array.isArray(before) || !Array.isArray(after)) {
    const [entry, value] = Array.isArray(before) ? [added, after] : [old, before];
    const message = `"${str(entry.key ?? null)}" must be a list, not ${kindOf(value)}`;
    refuse(high, 'malformed-requisite', message, entry.place?.span());
    return Array.isArray(before) ? old : added;
  }
  const value = before.concat(after);
  return {
    ...old,
    value,
    several: old.several && new Map(old.several).set(old.key ?? null, value),
    itemPlaces: (old.itemPlaces ?? before.map((_, index) => itemPlace(old, index))).concat(
      after.map((_, index) => itemPlace(added, index)),
    ),
  };
}
