import { type Diagnostic, type Dict, isDict, markOrdered, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';

/** One item of a state's list: the function's name, or a dict of arguments. Entries are replaced, never changed. */
export interface Entry {
  readonly written: Value;
  /** The first key of a dict. It alone counts in `extend`, `use` and the `_in` requisites. */
  readonly key: Value | undefined;
  readonly place: Place | undefined;
  /** Where each item came from, once a requisite's list has been added to. */
  readonly itemPlaces?: readonly (Place | undefined)[];
}

/** What an ID says under one state module. */
export interface State {
  readonly declaration: Declaration;
  readonly module: string;
  readonly entries: Entry[];
  readonly place: Place | undefined;
}

/** Where a declaration belongs: the `__sls__`, `__env__` and `__sls_included_from__` keys. */
export type Labels = ReadonlyMap<string, Value>;

export interface Declaration {
  readonly id: string;
  readonly labels: Labels;
  /** By module. */
  readonly states: Map<string, State>;
  readonly place: Place | undefined;
  /** Whether it is written `id: module.function`. Salt prints the keys of that form sorted. */
  readonly bare: boolean;
  /** Whether part of it was refused, so that what refers to it is not reported as well. */
  faulty: boolean;
}

/** Everything that the SLS files of a run declare. */
export interface High {
  readonly declarations: Map<string, Declaration>;
  readonly extensions: Declaration[];
  readonly exclusions: Value[];
  readonly diagnostics: Diagnostic[];
  /** Whether an SLS could not be read. An ID that seems to be missing may then be in that file. */
  incomplete: boolean;
}

export function emptyHigh(): High {
  return { declarations: new Map(), extensions: [], exclusions: [], diagnostics: [], incomplete: false };
}

export function entryOf(written: Value, place: Place | undefined): Entry {
  return { written, key: isDict(written) ? written.keys().next().value : undefined, place };
}

export function argumentEntry(key: Value, value: Value, place?: Place): Entry {
  return { written: new Map<Value, Value>().set(key, value), key, place };
}

/** The value under an entry's first key. */
export function valueOf({ written, key }: Entry): Value {
  return (key === undefined ? undefined : (written as Dict).get(key)) ?? null;
}

export function isSingleArgument(entry: Entry): boolean {
  return isDict(entry.written) && entry.written.size === 1;
}

export function itemPlace(entry: Entry, index: number): Place | undefined {
  return entry.itemPlaces ? entry.itemPlaces[index] : entry.place?.at(entry.key ?? null).at(index);
}

/** Names that start with two underscores are bookkeeping, not states. */
export function isReserved(name: string): boolean {
  return name.startsWith('__');
}

export function statesOf(high: High): State[] {
  const all: State[] = [];
  const add = (state: State): number => all.push(state);
  high.declarations.forEach(({ id, states }) => isReserved(id) || states.forEach(add));
  return all;
}

/** The form that `state.show_highstate` prints. */
export function highData({ declarations, extensions, exclusions }: High): Dict {
  const data = markOrdered(new Map());
  for (const declaration of declarations.values()) data.set(declaration.id, bodyOf(declaration));
  const extended = extensions.map((extension): Dict => new Map([[extension.id, bodyOf(extension)]]));
  if (extended.length > 0) data.set('__extend__', extended);
  if (exclusions.length > 0) data.set('__exclude__', exclusions);
  return data;
}

function bodyOf({ states, labels, bare }: Declaration): Dict {
  const body: Dict = bare ? new Map(labels) : markOrdered(new Map());
  for (const { module, entries } of states.values())
    body.set(
      module,
      Array.from(entries, (entry) => entry.written),
    );
  for (const [key, value] of labels) body.set(key, value);
  return body;
}
