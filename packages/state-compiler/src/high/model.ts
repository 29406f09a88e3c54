import { type Diagnostic, type Dict, isDict, markOrdered, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';

/**
 * One item of a state's list: the function's name, or a dict of arguments. Entries are replaced, never changed.
 * A dict of one argument is not kept, since such dicts would be a third of a large tree's memory.
 */
export interface Entry {
  /** The first key of a dict. It alone counts in `extend`, `use` and the `_in` requisites. */
  readonly key: Value | undefined;
  /** The value under that key, or else the item itself. */
  readonly value: Value;
  /** The dict, if it has further keys. */
  readonly several: Dict | undefined;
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
  labels: Labels;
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
  if (!isDict(written) || written.size === 0) return { key: undefined, value: written, several: undefined, place };
  const key = written.keys().next().value as Value;
  return { key, value: written.get(key) ?? null, several: written.size > 1 ? written : undefined, place };
}

export function argumentEntry(key: Value, value: Value, place?: Place): Entry {
  return { key, value, several: undefined, place };
}

function writtenOf({ key, value, several }: Entry): Value {
  return key === undefined ? value : (several ?? new Map<Value, Value>().set(key, value));
}

export function argumentOf({ key, value, several }: Entry, name: string): Value | undefined {
  return key === name ? value : several?.get(name);
}

export function forEachArgument({ key, value, several }: Entry, visit: (value: Value, key: Value) => void): void {
  if (several) several.forEach(visit);
  else if (key !== undefined) visit(value, key);
}

export function isFunction(entry: Entry): entry is Entry & { readonly value: string; readonly key: undefined } {
  return entry.key === undefined && typeof entry.value === 'string';
}

export function isSingleArgument({ key, several }: Entry): boolean {
  return key !== undefined && !several;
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
  for (const { module, entries } of states.values()) body.set(module, entries.map(writtenOf));
  for (const [key, value] of labels) body.set(key, value);
  return body;
}
