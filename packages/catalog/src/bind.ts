import { deepCopy, type Dict, didYouMean, equals, repr, str, typeName, type Value } from '@salt-ts/core/internal';
import type { Args, Param, Params } from './params.js';
import type { Spec } from './spec.js';

export interface ArgumentProblem {
  readonly code: `${'unknown' | 'missing' | 'duplicate' | 'invalid' | 'unsupported' | 'surplus'}-argument`;
  readonly argument: string;
  readonly message: string;
  readonly help?: string | undefined;
}

export interface Binding<P extends Params> {
  /** Complete only when there is no problem other than an unknown argument. */
  readonly args: Args<P>;
  readonly problems: readonly ArgumentProblem[];
}

/** Applies Python's calling rules, then checks and converts each argument. */
export function bind<P extends Params>(spec: Spec<P>, positional: readonly Value[], keywords: Dict): Binding<P> {
  const problems: ArgumentProblem[] = [];
  const given = assign(spec, positional, keywords, problems);
  const args: Record<string, unknown> = {};
  for (const name in spec.params) {
    args[name] = settle(spec, name, spec.params[name] as Param<unknown>, given.get(name), problems);
  }
  return { args: args as Args<P>, problems };
}

function assign(spec: Spec, positional: readonly Value[], keywords: Dict, problems: ArgumentProblem[]): Dict {
  const given: Dict = new Map();
  let others: Dict | undefined;
  let taken = 0;
  for (const name in spec.params) {
    const role = spec.params[name]?.role;
    if (role === 'keywords') given.set(name, (others = new Map()));
    else if (role === 'rest') given.set(name, positional.slice(taken, (taken = positional.length)));
    else if (taken < positional.length) given.set(name, positional[taken++] ?? null);
  }
  if (taken < positional.length) {
    const message = `${spec.name} takes ${taken} positional argument${taken === 1 ? '' : 's'}, not ${positional.length}`;
    problems.push({ code: 'surplus-argument', argument: repr(positional[taken] ?? null), message });
  }
  for (const [key, value] of keywords) {
    const argument = str(key);
    const role = Object.hasOwn(spec.params, argument) ? spec.params[argument]?.role : undefined;
    if (role === undefined || role === 'rest' || role === 'keywords') {
      if (others) others.set(key, value);
      else problems.push(unknownArgument(spec, argument));
    } else if (given.has(argument)) {
      problems.push({ code: 'duplicate-argument', argument, message: `${spec.name} got "${argument}" twice` });
    } else given.set(argument, value);
  }
  return given;
}

export function unknownArgument(spec: Spec, argument: string): ArgumentProblem {
  const help = didYouMean(argument, Object.keys(spec.params));
  return { code: 'unknown-argument', argument, message: `${spec.name} takes no "${argument}"`, help };
}

function settle(
  spec: Spec,
  argument: string,
  param: Param<unknown>,
  given: Value | undefined,
  problems: ArgumentProblem[],
): unknown {
  const absent = given === undefined || (given === null && !param.takesNone);
  if (absent && param.role === 'required') {
    const message = `${spec.name} needs ${given === null ? `a value for "${argument}", not None` : `"${argument}"`}`;
    problems.push({ code: 'missing-argument', argument, message });
  }
  if (absent) return param.fallback === undefined ? undefined : param.convert(deepCopy(param.fallback));
  if (param.role === 'unsupported') {
    const message = `${spec.name} does not support "${argument}"`;
    const isDefault = equals(given, param.fallback ?? null);
    if (!isDefault) problems.push({ code: 'unsupported-argument', argument, message, help: param.doc });
    return undefined;
  }
  const converted = param.convert(given);
  if (converted === undefined) {
    // The value stays out of the message: it may be a secret.
    const message = `"${argument}" of ${spec.name} must be ${param.expects}, not this ${typeName(given)}`;
    problems.push({ code: 'invalid-argument', argument, message });
  }
  return converted;
}
