import { type Dict, isDict, placeOf, str, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';
import { type Declaration, entryOf, type High, isReserved, type Labels } from './model.js';
import { kindOf, named, refuse, warn } from './report.js';

const MALFORMED = 'malformed-state';

type Role = 'state' | 'extension';

/** Adds the states, `extend` and `exclude` of one SLS, or of given high data, and returns its declarations. */
export function declareAll(high: High, data: Dict, labels: Labels, top: Place | undefined): Declaration[] {
  const declared: Declaration[] = [];
  for (const [key, body] of data) {
    const place = top?.at(key);
    if (key === 'include') continue;
    if (key === 'extend') addExtensions(high, body, labels, place);
    else if (key === '__extend__' && Array.isArray(body)) {
      for (const [index, one] of body.entries()) addExtensions(high, one, labels, place?.at(index));
    } else if (key === 'exclude' || key === '__exclude__') addExclusions(high, body, labels, place);
    else
      declared.push(addDeclaration(high, readDeclaration(high, 'state', idOf(high, key, place), body, labels, place)));
  }
  return declared;
}

function idOf(high: High, key: Value, place: Place | undefined): string {
  if (typeof key === 'string') return key;
  const message = `the ID ${str(key)} must be text, not ${kindOf(key)}`;
  refuse(high, MALFORMED, message, place?.span('key'), 'put it in quotes');
  return str(key);
}

function addDeclaration(high: High, declaration: Declaration): Declaration {
  const first = high.declarations.get(declaration.id);
  if (!first) {
    high.declarations.set(declaration.id, declaration);
    return declaration;
  }
  const where = ({ labels }: Declaration): string =>
    `"${str(labels.get('__sls__') ?? null)}" (${str(labels.get('__env__') ?? null)})`;
  const message = `the ID "${declaration.id}" is declared both in SLS ${where(first)} and in SLS ${where(declaration)}`;
  const other = first.place ? `the first is at ${placeOf(first.place.span('key'))}; ` : '';
  const help = `${other}rename one, or change the other with "extend"`;
  refuse(high, 'duplicate-id', message, declaration.place?.span('key'), help);
  first.faulty = true;
  return declaration;
}

function addExtensions(high: High, block: Value, labels: Labels, place: Place | undefined): void {
  if (!isDict(block)) {
    const message = `${named({ id: 'extend', labels })} must be a dict of IDs, not ${kindOf(block)}`;
    return refuse(high, 'malformed-extend', message, place?.span('key'));
  }
  const own = new Map([...labels].filter(([key]) => key !== '__sls_included_from__'));
  for (const [id, body] of block)
    high.extensions.push(readDeclaration(high, 'extension', str(id), body, own, place?.at(id)));
}

function addExclusions(high: High, list: Value, labels: Labels, place: Place | undefined): void {
  if (!Array.isArray(list)) {
    const message = `${named({ id: 'exclude', labels })} must be a list, not ${kindOf(list)}`;
    return refuse(high, 'malformed-exclude', message, place?.span('key'), 'write "- sls: name" or "- id: name"');
  }
  for (const item of list) high.exclusions.push(item);
}

function readDeclaration(
  high: High,
  role: Role,
  id: string,
  body: Value,
  labels: Labels,
  place: Place | undefined,
): Declaration {
  const bare = typeof body === 'string' && /^\S+\.\S+$/.test(body);
  const declaration: Declaration = {
    id,
    labels,
    states: new Map(),
    place,
    bare,
    faulty: false,
  };
  if (isDict(body)) {
    const keys = [...body.keys()].filter((key) => !isReserved(str(key)));
    if (keys.length < body.size) declaration.labels = labelsOf(body, labels);
    if (keys.length > 1) {
      reportRepeats(high, declaration, keys, role);
      // Salt numbers the `module:` form before the `module.function:` form, whatever order they were written in.
      keys.sort((a, b) => Number(isDotted(a)) - Number(isDotted(b)));
    }
    keys.forEach((key) => addState(high, declaration, str(key), body.get(key) ?? null, place?.at(key)));
  } else if (bare) addState(high, declaration, body, [], place);
  else {
    const lostColon = typeof body === 'string' && /^\S+\.\S+\s+-/.test(body);
    const help = lostColon ? 'put a colon after the function' : 'write "module.function:" under it, then its arguments';
    const message = `the ID ${named(declaration)} must hold a state, not ${kindOf(body)}`;
    refuse(high, MALFORMED, message, place?.span(lostColon ? 'value' : 'key'), help);
    declaration.faulty = true;
  }
  return declaration;
}

function isDotted(key: Value): boolean {
  return str(key).includes('.');
}

/** An ID holds one state of each module. Salt refuses only some repeats, and of the others keeps the last dotted one. */
function reportRepeats(high: High, declaration: Declaration, keys: readonly Value[], role: Role): void {
  const seen = new Set<string | undefined>();
  for (const key of keys) {
    const [module] = str(key).split('.');
    if (seen.has(module)) {
      const fatal = role === 'state' && isDotted(key);
      const message = `the ID ${named(declaration)} has more than one "${module}" state${fatal ? '' : ', and only one counts'}`;
      (fatal ? refuse : warn)(
        high,
        'repeated-module',
        message,
        declaration.place?.at(key).span('key'),
        'give each its own ID',
      );
    }
    seen.add(module);
  }
}

/** High data that was compiled before brings its own labels. */
function labelsOf(body: Dict, inherited: Labels): Labels {
  let labels = inherited;
  for (const [key, value] of body) {
    if (typeof key === 'string' && isReserved(key)) labels = new Map(labels).set(key, value);
  }
  return labels;
}

function addState(high: High, declaration: Declaration, key: string, list: Value, place: Place | undefined): void {
  if (!Array.isArray(list)) {
    if (isReserved(declaration.id)) return;
    const help = list === null ? 'drop the colon, or write "[]" after it' : 'start each argument with "- "';
    const message = `"${key}" of ${named(declaration)} needs a list of arguments, not ${kindOf(list)}`;
    refuse(high, MALFORMED, message.replace('not empty', 'and has none'), place?.span('key'), help);
    declaration.faulty = true;
    return;
  }
  const [module = key, fun] = key.split('.');
  const entries = list.map((item, index) => entryOf(item, place?.at(index)));
  if (fun !== undefined) entries.push(entryOf(fun, place));
  declaration.states.set(module, { declaration, module, entries, place });
}
