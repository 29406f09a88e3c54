import { type Diagnostic, type Dict, isDict, normalizePath, placeOf, str } from '@salt-ts/core/internal';
import { bindChunk } from '../arguments.js';
import { fieldOf, functionOf, labelOf } from '../graph/index.js';
import type { KnownNames } from '../offline/names.js';
import { warning } from './notes.js';
import type { Run } from './run.js';
import type { Subject } from './sources.js';

const OWNS_ITS_PATH = /^file\.(?:managed|serialize|symlink|hardlink|copy|decode|directory|absent)$/;
const GUARDS = ['onlyif', 'unless', 'creates', 'onchanges', 'onchanges_any', 'onfail', 'onfail_any', 'prereq'];

/** Checks a state's name against all that exist, and its arguments against our spec of it, when there is one. */
export async function argumentFaults(known: KnownNames, { chunk, locate }: Subject): Promise<Diagnostic[]> {
  const name = functionOf(chunk);
  const found = underIndented(chunk, locate);
  if (await known.isOwn(name)) return found;
  const spec = await known.specs.find(name);
  if (!spec) {
    const unknown = (await known.has(name))
      ? warning('unsupported', `salt-ts does not have the state ${name}`, locate('fun'))
      : warning('unknown-function', `there is no state "${name}"`, locate('fun'), await known.suggest(name));
    return [...found, unknown];
  }
  const hasSlot = (): boolean => [...chunk.values()].some((value) => str(value).startsWith('__slot__:'));
  for (const one of bindChunk({ spec }, chunk, locate).diagnostics) {
    const isTemplateVariable = one.code === 'unknown-argument' && chunk.has('template') && one.help === undefined;
    if (isTemplateVariable || (one.code === 'invalid-argument' && hasSlot())) continue;
    found.push({ ...one, severity: 'warning', code: one.code === 'unsupported-argument' ? 'unsupported' : one.code });
  }
  return found;
}

/** Two spaces under `- context:` make its keys siblings of it, which leaves it empty. */
function underIndented(chunk: Dict, locate: Subject['locate']): Diagnostic[] {
  return ['context', 'defaults', 'dataset'].flatMap((argument) => {
    const span = chunk.has(argument) && !isDict(chunk.get(argument)) ? locate(argument) : undefined;
    if (!span) return [];
    const column = span.start - span.source.text.lastIndexOf('\n', span.start) - 1;
    const next = /^\w+:\s*?\n( *)[^\s#{-]/.exec(span.source.text.slice(span.start, span.start + 200));
    if (next?.[1]?.length !== column) return [];
    return warning('under-indented', `"${argument}" is empty: what follows is beside it`, span, 'indent that further');
  });
}

/** A state with a guard is left out, since such states often take turns. */
export function sharedPaths(run: Run): Diagnostic[] {
  const owners = new Map<string, Dict>();
  return run.low.flatMap((chunk) => {
    if (!OWNS_ITS_PATH.test(functionOf(chunk)) || GUARDS.some((guard) => chunk.has(guard))) return [];
    const path = normalizePath(fieldOf(chunk, 'name'));
    const first = owners.get(path) ?? chunk;
    owners.set(path, first);
    if (first === chunk || [first, chunk].every((one) => one.get('fun') === 'absent')) return [];
    const other = run.locate(first);
    const message = `${path} is managed both by "${labelOf(first)}" and by "${labelOf(chunk)}"`;
    return warning('duplicate-path', message, run.locate(chunk), other && `the first is at ${placeOf(other)}`);
  });
}
