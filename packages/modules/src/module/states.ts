import {
  type Args,
  callFunction,
  implementStates,
  moduleStateSpecs as specs,
  type Outcome,
  phases,
  type Plan,
  type Spec,
  type StateContext,
  unknownName,
} from '@salt-ts/catalog/internal';
import { type Dict, formatError, isDict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { idle } from '../state/reporting.js';

type ModuleArgs = Args<typeof specs.run.params>;

interface Call {
  /** Where its return goes in the changes. */
  readonly key: string;
  readonly name: string;
  readonly positional: readonly Value[];
  readonly keywords: Dict;
  readonly warnings?: readonly string[];
}

const OLD_STYLE_KEY = 'ret';

/** In the new style every argument is a function's name. */
function isNewStyle({ calls }: ModuleArgs): boolean {
  return calls.size > 0 && [...calls.keys()].every((key) => str(key).includes('.'));
}

async function specOf({ functions }: StateContext, name: string): Promise<Spec> {
  const definition = await functions.find(name);
  if (!definition) throw await unknownName(functions, 'function', name);
  return definition.spec;
}

/** `test.echo:2` calls `test.echo`, so that one state can call it twice. A dict among the items holds keywords. */
async function newStyleCall(context: StateContext, key: string, given: Value): Promise<Call> {
  const { name } = await specOf(context, key.split(':', 1)[0] ?? '');
  if (given !== null && !Array.isArray(given)) {
    throw new SaltError('invalid-argument', `the arguments of ${key} must be a list`, { help: 'start each with "- "' });
  }
  const items = given ?? [];
  return {
    key,
    name,
    positional: items.filter((item) => !isDict(item)),
    keywords: new Map(items.filter(isDict).flatMap((item) => [...item])),
  };
}

/** Arguments that the state itself has are passed on with `m_` before them. */
const PREFIXED = new Set(['name', 'names', 'fun', 'state', 'saltenv']);

async function oldStyleCall(context: StateContext, { name, calls }: ModuleArgs): Promise<Call> {
  const { params } = await specOf(context, name);
  const roles = Object.entries(params);
  const nameOf = (role: string): string | undefined => roles.find(([, param]) => param.role === role)?.[0];
  const [rest, open] = [nameOf('rest'), nameOf('keywords')];
  const keywords: Dict = new Map();
  const warnings: string[] = [];
  let extra: Value[] | undefined;
  for (const [written, value] of calls) {
    const key = str(written).replace(/^m_(.*)$/, (whole, bare: string) => (PREFIXED.has(bare) ? bare : whole));
    if (key === rest && Array.isArray(value)) extra = value;
    else if (Object.hasOwn(params, key) && key !== open) keywords.set(key, value);
    else if ((key === 'kwargs' || key === open) && isDict(value))
      for (const [inner, item] of value) keywords.set(inner, item);
    else
      warnings.push(
        `${name} was not given "${key}"${open === undefined ? ', which it does not take' : ': put it under "kwargs"'}`,
      );
  }
  // Python's `*args` come after every parameter before them.
  const leading = extra
    ? roles.slice(
        0,
        roles.findIndex(([key]) => key === rest),
      )
    : [];
  const positional = leading.map(([key, param]) => keywords.get(key) ?? param.fallback ?? null);
  for (const [key] of leading) keywords.delete(key);
  return { key: OLD_STYLE_KEY, name, positional: [...positional, ...(extra ?? [])], keywords, warnings };
}

/** A function fails by returning False, a false `result` at any depth, or a `retcode` other than 0. */
function succeeded(returned: Value): boolean {
  if (!isDict(returned)) return returned !== false;
  const result = returned.get('result');
  if (typeof result === 'boolean') return result;
  return !truthy(returned.get('retcode')) && !holdsFailure(returned);
}

function holdsFailure(node: Dict): boolean {
  return node.get('result') === false || [...node.values()].some((value) => isDict(value) && holdsFailure(value));
}

async function callAll(context: StateContext, calls: readonly Call[]): Promise<Outcome> {
  const changes: Dict = new Map();
  const lines: string[] = [];
  let result = true;
  for (const { key, name, positional, keywords } of calls) {
    try {
      const returned = await callFunction(context, name, positional, keywords);
      if (key === OLD_STYLE_KEY || succeeded(returned)) changes.set(key, returned);
      result &&= succeeded(returned);
      lines.push(`${name} ${succeeded(returned) ? 'was called' : `failed, and gave ${str(returned)}`}`);
    } catch (error) {
      result = false;
      lines.push(`${name} failed: ${formatError(error)}`);
    }
  }
  return { result, comment: lines.join('\n'), changes, warnings: calls.flatMap((call) => call.warnings ?? []) };
}

/** The calls to make, or why they cannot be made. */
function callsOf(context: StateContext, args: ModuleArgs): Promise<Call[] | string> {
  const calls = isNewStyle(args)
    ? Array.from(args.calls, ([key, given]) => newStyleCall(context, str(key), given))
    : [oldStyleCall(context, args)];
  return Promise.all(calls).catch(formatError);
}

/** In the new style, the state's name is the list of its functions. */
function named(args: ModuleArgs, outcome: Outcome): Outcome {
  return isNewStyle(args) ? { ...outcome, extra: { name: [...args.calls.keys()] } } : outcome;
}

const run = phases({
  inspect: callsOf,
  plan(args, calls): Plan<Call[]> {
    if (typeof calls === 'string') return { outcome: named(args, { result: false, comment: calls }) };
    const comment = `${calls.map((call) => call.name).join(', ')} would be called`;
    return { steps: calls, dryRun: named(args, { result: null, comment }) };
  },
  apply: async (context, args, calls) => named(args, await callAll(context, calls)),
});

export default implementStates(specs, {
  run: { ...run, onWatch: run },
  wait: { ...idle, onWatch: run },
  watch: { ...idle, onWatch: run },
});
