import { compileRegex, type Dict, isDict, messageOf, repr, str, type Value } from '@salt-ts/core/internal';
import { type Patterns, someAsync } from './patterns.js';

/** Null stands for an argument that must be given, with any value. */
type Condition = string | null;

interface ArgumentRule {
  readonly args: readonly Condition[];
  readonly kwargs: ReadonlyMap<string, Condition>;
}

interface FunctionRule {
  readonly pattern: string;
  /** A call must fit one of these. Without them any arguments do. */
  readonly forms?: readonly ArgumentRule[];
}

/** One entry of a user's list. Its scope is a compound target, `@runner`, `@wheel` or `@MODULE`; or every minion. */
export interface Rule {
  readonly scope: string | undefined;
  readonly functions: readonly FunctionRule[];
}

export interface Call {
  readonly fun: string;
  readonly args: readonly Value[];
  readonly kwargs: Dict;
}

const EVERY_FUNCTION = [{ pattern: '.*' }];
const listOf = (value: Value | undefined): Value[] => (value === undefined || value === null ? [] : [value].flat());

/** Reads a user's list. A mistake throws, since a rule that is half understood might allow too much. */
export function readRules(listed: Value): Rule[] {
  return listOf(listed).flatMap((entry): Rule[] => {
    if (isDict(entry)) return Array.from(entry, ([scope, functions]) => readScoped(str(scope), functions));
    if (typeof entry === 'string' && entry.startsWith('@')) return [{ scope: entry, functions: EVERY_FUNCTION }];
    return [{ scope: undefined, functions: [{ pattern: readPattern(entry) }] }];
  });
}

function readScoped(scope: string, listed: Value): Rule {
  if (isDict(listed) && (listed.has('args') || listed.has('kwargs')))
    throw new Error(`"${scope}" is read as a target here; put a function with arguments under one, such as '*'`);
  const functions = listOf(listed).flatMap((entry): FunctionRule[] =>
    isDict(entry)
      ? Array.from(entry, ([fun, forms]) => ({ pattern: readPattern(fun), forms: listOf(forms).map(readForm) }))
      : [{ pattern: readPattern(entry) }],
  );
  return { scope, functions };
}

function readForm(form: Value): ArgumentRule {
  const kwargs = isDict(form) ? (form.get('kwargs') ?? new Map()) : null;
  if (!isDict(form) || !isDict(kwargs) || [...form.keys()].some((key) => key !== 'args' && key !== 'kwargs'))
    throw new Error(`${repr(form)} must hold only args, a list, and kwargs, a mapping`);
  const condition = (value: Value): Condition => (value === null ? null : readPattern(value));
  return {
    args: listOf(form.get('args')).map(condition),
    kwargs: new Map(Array.from(kwargs, ([name, value]) => [str(name), condition(value)])),
  };
}

function readPattern(value: Value): string {
  if (value === null || isDict(value) || Array.isArray(value)) throw new Error(`${repr(value)} is not a pattern`);
  try {
    compileRegex(str(value));
  } catch (error) {
    throw new Error(`${repr(value)} is not a regular expression (".*" fits everything): ${messageOf(error)}`, {
      cause: error,
    });
  }
  return str(value);
}

export const isForMinions = ({ scope }: Rule): boolean => !scope?.startsWith('@');

/** Whether the rule lists this function with these arguments, whatever its scope. */
export function allowsCall(patterns: Patterns, { functions }: Rule, { fun, args, kwargs }: Call): Promise<boolean> {
  const breaks = async ([condition, value]: readonly [Condition, Value | undefined]): Promise<boolean> =>
    value === undefined || (condition !== null && !(await patterns.starts(condition, str(value))));
  const fits = async (form: ArgumentRule): Promise<boolean> => {
    const byPlace = form.args.map((condition, index) => [condition, args[index]] as const);
    const byName = Array.from(form.kwargs, ([name, condition]) => [condition, kwargs.get(name)] as const);
    return !(await someAsync([...byPlace, ...byName], breaks));
  };
  return someAsync(
    functions,
    async ({ pattern, forms }) => (await patterns.starts(pattern, fun)) && (!forms || someAsync(forms, fits)),
  );
}

/** Under `@runner` or `@wheel` a pattern is for the whole name, and under `@MODULE` for what follows the dot. */
export function allowsOnMaster(
  patterns: Patterns,
  rules: readonly Rule[],
  kind: 'runner' | 'wheel',
  call: Call,
): Promise<boolean> {
  const [module, member = ''] = call.fun.split(/\.(.*)/s);
  return someAsync(rules, async (rule) => {
    if (rule.scope === `@${kind}` || rule.scope === `@${kind}s`) return allowsCall(patterns, rule, call);
    return rule.scope === `@${module}` && allowsCall(patterns, rule, { ...call, fun: member });
  });
}
