import { isDict, type Span, str, type Value } from '@salt-ts/core/internal';
import { argumentOf, type Entry, type High, isFunction, itemPlace, type State, statesOf } from './model.js';
import { kindOf, named, refuse, warn } from './report.js';

/** Salt refuses a run when one of these is malformed. A fault in any other requisite fails only its state. */
const CHECKED_REQUISITES = new Set<Value | undefined>(['require', 'watch', 'prereq', 'onchanges']);

/** Checks that each state has one function and well-formed arguments. */
export function verifyStates(high: High): void {
  for (const state of statesOf(high)) {
    let functions = 0;
    for (const entry of state.entries) {
      if (entry.key !== undefined) {
        if (CHECKED_REQUISITES.has(entry.key)) verifyRequisite(high, state, entry);
        const names = argumentOf(entry, 'names');
        if (names !== undefined) verifyNames(high, state, entry, names);
      } else if (isFunction(entry)) {
        if (verifyFunction(high, state, entry, entry.value)) functions += 1;
      } else if (!isDict(entry.value)) {
        const message = `${named(state.declaration)} has an item that is no argument, and is left out`;
        warn(high, 'ignored-argument', message, entry.place?.span(), 'write "- name: value"');
      }
    }
    if (functions !== 1) reportFunctions(high, state, functions);
  }
}

function verifyFunction(high: High, { declaration }: State, entry: Entry, name: string): boolean {
  if (!name.trim().includes(' ')) return true;
  const message = `"${name}" in ${named(declaration)} is neither a function nor an argument`;
  refuse(high, 'malformed-state', message, entry.place?.span(), 'an argument needs a colon and a space after its name');
  declaration.faulty = true;
  return false;
}

function reportFunctions(high: High, { declaration, module, entries, place }: State, count: number): void {
  if (count > 1) {
    const functions = entries.filter(isFunction);
    const names = functions.map((entry) => `"${entry.value}"`).join(', ');
    const message = `the "${module}" state of ${named(declaration)} has ${count} functions: ${names}`;
    const surplus = functions.findLast((entry) => entry.place !== place);
    refuse(high, 'several-functions', message, surplus?.place?.span(), 'an argument is written "- name: value"');
  } else if (module === 'require' || module === 'watch') {
    const message = `"${module}" of ${named(declaration)} belongs to no state, and is left out`;
    warn(high, 'ignored-requisite', message, place?.span('key'), `indent it as an argument: "- ${module}:"`);
  } else if (!declaration.faulty) {
    const message = `the "${module}" state of ${named(declaration)} names no function`;
    refuse(high, 'missing-function', message, place?.span('key'), `write "${module}.function:"`);
  }
}

function verifyRequisite(high: High, { declaration }: State, entry: Entry): void {
  const malformed = (problem: string, span: Span | undefined, help: string): void =>
    refuse(high, 'malformed-requisite', `"${str(entry.key ?? null)}" of ${named(declaration)} ${problem}`, span, help);
  const list = entry.value;
  if (!Array.isArray(list)) {
    return malformed(`must be a list, not ${kindOf(list)}`, entry.place?.span(), 'write "- module: ID" under it');
  }
  if (entry.several) {
    malformed('shares its list item with another argument', entry.place?.span(), 'start each argument with "- "');
  }
  for (const [index, item] of list.entries()) {
    if (typeof item === 'string') continue;
    const [[module, target] = []] = isDict(item) ? item : [];
    const span = (): Span | undefined => itemPlace(entry, index)?.span();
    if (module === undefined)
      malformed(`has an item that is ${kindOf(item)}`, span(), 'write "- module: ID" or "- ID"');
    else if (isDict(target) || Array.isArray(target)) {
      malformed(`has ${kindOf(target)} where an ID belongs`, span(), 'write one "- module: ID" for each state');
    } else if (str(module).includes('.')) {
      malformed(`names the function "${str(module)}"`, span(), `did you mean "${str(module).split('.')[0]}"?`);
    }
  }
}

function verifyNames(high: High, { declaration }: State, entry: Entry, names: Value): void {
  const place = entry.place?.at('names');
  if (!Array.isArray(names)) {
    const message = `"names" of ${named(declaration)} must be a list, not ${kindOf(names)}`;
    return refuse(high, 'malformed-names', message, place?.span('key'));
  }
  for (const [index, item] of names.entries()) {
    if (!isDict(item)) continue;
    const [[name = null, overrides] = []] = item;
    if (Array.isArray(overrides) && overrides.every(isDict)) continue;
    const message = `"${str(name)}" is one of the "names" of ${named(declaration)}, so it needs a list of arguments`;
    const help = 'if it is an argument of the state, indent it as "names" is';
    refuse(high, 'malformed-names', message, place?.at(index).span(), help);
  }
}
