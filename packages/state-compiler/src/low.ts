import { type Dict, isDict, repr, type Span, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';
import { argumentOf, forEachArgument, type High, isFunction, itemPlace, type State, statesOf } from './high/model.js';

/** What a chunk was made from. */
export interface ChunkSource {
  readonly state: State;
  /** Its item of `names`. */
  readonly item?: { readonly written: Value; readonly place: Place | undefined };
}

const CARRIED_LABELS = ['__sls__', '__env__', '__sls_included_from__'];

/** One chunk for each state and name, in the order declared. Chunks share their arguments' values. */
export function lower(high: High, orchestrationJid: string | undefined): Map<Dict, ChunkSource> {
  const chunks = new Map<Dict, ChunkSource>();
  for (const state of statesOf(high)) {
    const fun = state.entries.find(isFunction)?.value;
    if (fun === undefined) continue;
    const shared = sharedArguments(state, orchestrationJid);
    const items = namesOf(state);
    if (items.length === 0) {
      chunks.set(shared.set('fun', fun), { state });
      continue;
    }
    for (const [index, item] of items.entries()) {
      const chunk = new Map(shared).set('name', item.written);
      const [[name, overrides] = []] = isDict(item.written) ? item.written : [];
      if (name !== undefined) chunk.set('name', name);
      for (const override of (overrides ?? []) as Dict[]) {
        for (const [key, value] of override) chunk.set(key, value);
      }
      chunks.set(chunk.set('name_order', index + 1).set('fun', fun), { state, item });
    }
  }
  return chunks;
}

function sharedArguments({ declaration: { id, labels }, module, entries }: State, jid: string | undefined): Dict {
  const chunk: Dict = new Map<Value, Value>().set('state', module).set('name', id);
  if (jid !== undefined) chunk.set('__orchestration_jid__', jid);
  for (const key of CARRIED_LABELS) {
    const value = labels.get(key);
    if (value !== undefined) chunk.set(key, value);
  }
  chunk.set('__id__', id);
  const take = (value: Value, key: Value): void => {
    // Salt falls back to the ID for a name that is not text, and lets nothing replace the module.
    if (key === 'name') chunk.set(key, typeof value === 'string' ? value : id);
    else if (key !== 'names' && key !== 'state') chunk.set(key, value);
  };
  entries.forEach((entry) => forEachArgument(entry, take));
  return chunk;
}

/** The items of `names`, less repeats. */
function namesOf({ entries }: State): NonNullable<ChunkSource['item']>[] {
  let unique: Map<string, NonNullable<ChunkSource['item']>> | undefined;
  for (const entry of entries) {
    const names = argumentOf(entry, 'names');
    if (!Array.isArray(names)) continue;
    unique ??= new Map();
    for (const [index, written] of names.entries()) {
      const key = repr(written);
      if (!unique.has(key)) unique.set(key, { written, place: entry.place?.at('names').at(index) });
    }
  }
  return unique ? [...unique.values()] : [];
}

/** Where the author wrote a chunk's ID, an argument, or an item of that argument's list. */
export function locateIn({ state, item }: ChunkSource, argument?: string, index?: number): Span | undefined {
  const fallback = (): Span | undefined => (state.declaration.place ?? state.place)?.span('key');
  if (argument === undefined) return fallback();
  if (argument === 'state') return state.place?.span('key');
  if (argument === 'fun') {
    const place = state.entries.find(isFunction)?.place;
    return place?.span(place === state.place && !state.declaration.bare ? 'key' : 'value');
  }
  const within = (place: Place | undefined): Span | undefined =>
    index === undefined ? place?.at(argument).span('key') : place?.at(argument).at(index).span();

  const [[name = null, overrides] = []] = item && isDict(item.written) ? item.written : [];
  const override = ((overrides ?? []) as Dict[]).findLastIndex((one) => one.has(argument));
  if (override !== -1) return within(item?.place?.at(name).at(override));
  if (item && argument === 'name') return item.place?.span();

  const entry = state.entries.findLast((one) => argumentOf(one, argument) !== undefined);
  if (entry?.itemPlaces && entry.key === argument) return itemPlace(entry, index ?? 0)?.span() ?? fallback();
  return within(entry?.place) ?? fallback();
}
