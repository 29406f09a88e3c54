import {
  loadPython,
  type Outcome,
  pending,
  phases,
  type Phases,
  type Spec,
  type StateContext,
  type StateDefinition,
} from '@salt-ts/catalog/internal';
import { type Dict, dict, isDict, SaltError, str, truthy, typeName, type Value } from '@salt-ts/core/internal';
import { declares, GLOBAL_ARGUMENTS } from '@salt-ts/state-compiler/internal';
import { callState } from '@salt-ts/state-runtime/internal';
import { positionalOrder } from './positional-order.js';
import { aggregatedLow } from './python-aggregate.js';
import { type Described, shownName } from './python-modules.js';

const REQUIRED_KEYS = ['name', 'result', 'changes', 'comment'];

const isReserved = (key: string): boolean => GLOBAL_ARGUMENTS.has(key) || /^(?:__|state$|fun$)/.test(key);

export function adaptPythonState(described: Described, spec: Spec, name: string): StateDefinition {
  const onWatch = described.functions.has('mod_watch') ? { onWatch: phasesOf(described, spec, 'mod_watch') } : {};
  return { spec, ...phasesOf(described, spec, name), ...onWatch };
}

/** A Python state reads the test flag itself, so a dry run calls it as a real run does. */
function phasesOf({ file, functions }: Described, spec: Spec, name: string): Phases<unknown> {
  const run = async (written: StateContext): Promise<Outcome> => {
    const context = functions.has('mod_aggregate') ? { ...written, low: await aggregatedLow(written, file) } : written;
    const { low, triggers } = context;
    const given = new Map([...low].filter(([key]) => !isReserved(str(key))));
    if (triggers) given.set('sfun', low.get('fun') ?? null).set('__reqs__', dict({ watch: triggers }));
    else checkArguments(spec, given);
    const returned = await (
      await loadPython()
    ).runPython(context, {
      op: 'state',
      body: { file, name, low, given },
      file: shownName('states', file),
      keeps: true,
      callState: (inner, ...call) => callOwnState({ ...context, ...inner }, ...call),
    });
    return outcomeOf(`${name} of ${shownName('states', file)}`, returned);
  };
  return phases({
    inspect: (context) => (truthy(context.opts.get('test')) ? run(context) : undefined),
    plan: (_args, outcome) => (outcome ? { outcome } : pending(null, '')),
    apply: run,
  });
}

function checkArguments(spec: Spec, given: Dict): void {
  if (Object.values(spec.params).some(({ role }) => role === 'keywords')) return;
  const stray = Array.from(given.keys(), str).find((key) => key !== 'name' && !declares(spec, key));
  if (stray !== undefined) throw new SaltError('unknown-argument', `${spec.name} takes no "${stray}"`);
}

function outcomeOf(who: string, returned: Value): Outcome {
  const refuse = (what: string): SaltError => new SaltError('bad-return', `${who} returned ${what}`);
  if (!isDict(returned)) throw refuse(`this ${typeName(returned)}, where a state returns a dict`);
  const missing = REQUIRED_KEYS.filter((key) => !returned.has(key));
  if (missing.length > 0) throw refuse(`no ${missing.join(', ')}`);
  const [, result = null, changes = null, comment = null] = REQUIRED_KEYS.map((key) => returned.get(key));
  if (!isDict(changes)) throw refuse(`this ${typeName(changes)} as its changes, which must be a dict`);
  const extra = [...returned].filter(([key]) => !['result', 'changes', 'comment', 'warnings'].includes(str(key)));
  return {
    result: result === null ? null : truthy(result),
    changes,
    comment: [comment].flat().map(str).join('\n'),
    warnings: [returned.get('warnings') ?? []].flat().map(str),
    extra: Object.fromEntries(extra.map(([key, value]) => [str(key), value])),
  };
}

/** `__states__[name](...)`. As in Salt it is a bare call: requisites and guards among its arguments do nothing. */
async function callOwnState(context: StateContext, name: string, args: Value[], kwargs: Dict): Promise<Value> {
  const [state = '', member = ''] = name.split('.');
  const reacts = member === 'mod_watch';
  const fun = reacts ? str(kwargs.get('sfun') ?? '') : member;
  const spec = (await context.states.find(`${state}.${fun}`))?.spec;
  if (!spec) throw new SaltError('invalid-argument', `${name} needs "sfun", the name of a state of ${state}`);
  const places = positionalOrder(spec);
  if (args.length > places.length)
    throw new SaltError('surplus-argument', `${name} takes ${places.length} positional arguments, not ${args.length}`);
  const given = [...args.map((value, at): [Value, Value] => [places[at] ?? '', value]), ...kwargs];
  const isOwn = (key: string, value: Value): boolean =>
    declares(spec, key) || (value !== null && (key === 'saltenv' || !(isReserved(key) || key === 'sfun')));
  const chunk: Dict = new Map([
    ...[...context.low].filter(([key]) => str(key).startsWith('__')),
    ...given.filter(([key, value]) => isOwn(str(key), value)),
    ...dict({ state, fun }),
  ]);
  const report = await callState({
    context,
    chunk,
    lowstate: context.lowstate,
    running: context.running,
    mode: truthy(context.opts.get('test')) ? 'dry' : 'real',
    triggers: reacts ? (context.triggers ?? []) : undefined,
    locate: () => undefined,
  });
  const { result, changes, comment, warnings } = report;
  return dict({
    name: report.name ?? chunk.get('name') ?? null,
    result,
    changes,
    comment,
    ...report.extra,
    warnings: warnings?.length ? warnings : undefined,
  });
}
