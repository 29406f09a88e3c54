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

/** What is the same for every call of a spec. A state may have fifty parameters, and be called ten thousand times. */
interface Layout {
  /** The parameters that a keyword can fill. */
  readonly named: ReadonlyMap<string, { readonly name: string; readonly param: Param<unknown> }>;
  /** Every argument as it is when not given. */
  readonly defaults: Readonly<Record<string, unknown>>;
  /** The parameters that need work although not given: required ones, and those whose default could be changed. */
  readonly alwaysSettled: readonly string[];
  /** The parameters that take positional arguments, up to any `*args`. */
  readonly positional: readonly string[];
  readonly rest: string | undefined;
  readonly keywords: string | undefined;
}

const layouts = new WeakMap<Params, Layout>();

function layoutOf({ params }: Spec): Layout {
  const known = layouts.get(params);
  if (known) return known;
  const all = Object.entries(params);
  const namesWhere = (wanted: (param: Param<unknown>, index: number) => boolean): string[] =>
    all.filter(([, param], index) => wanted(param, index)).map(([name]) => name);
  const restAt = all.findIndex(([, { role }]) => role === 'rest');
  const layout: Layout = {
    named: new Map(
      all
        .filter(([, { role }]) => role !== 'rest' && role !== 'keywords')
        .map(([name, param]) => [name, { name, param }]),
    ),
    defaults: Object.fromEntries(all.map(([name, param]) => [name, defaultOf(param)])),
    alwaysSettled: namesWhere((param) => param.role === 'required' || defaultOf(param) instanceof Object),
    positional: namesWhere(({ role }, index) => role !== 'keywords' && (restAt === -1 || index < restAt)),
    rest: all[restAt]?.[0],
    keywords: namesWhere(({ role }) => role === 'keywords')[0],
  };
  layouts.set(params, layout);
  return layout;
}

function defaultOf({ fallback, convert }: Param<unknown>): unknown {
  return fallback === undefined ? undefined : convert(deepCopy(fallback));
}

/** Applies Python's calling rules, then checks and converts each argument. Keywords that `skips` names are left out. */
export function bind<P extends Params>(
  spec: Spec<P>,
  positional: readonly Value[],
  keywords: Dict,
  skips?: (argument: string, isDeclared: boolean) => boolean,
): Binding<P> {
  const layout = layoutOf(spec);
  const args = { ...layout.defaults };
  const misplaced: ArgumentProblem[] = [];
  const faults: ArgumentProblem[] = [];
  const take = (name: string, value: Value | undefined): void => {
    args[name] = settle(spec, name, spec.params[name] as Param<unknown>, value, faults);
  };
  const filled = layout.positional.slice(0, positional.length);
  filled.forEach((name, index) => take(name, positional[index]));
  if (layout.rest !== undefined) take(layout.rest, positional.slice(filled.length));
  else if (filled.length < positional.length) misplaced.push(surplusArgument(spec, positional, filled.length));

  const others: Dict | undefined = layout.keywords === undefined ? undefined : new Map();
  keywords.forEach((value, key) => {
    const argument = str(key);
    const named = layout.named.get(argument);
    if (skips?.(argument, named !== undefined)) return;
    if (!named) {
      if (others) others.set(key, value);
      else misplaced.push(unknownArgument(spec, argument));
    } else if (filled.includes(named.name)) {
      misplaced.push({ code: 'duplicate-argument', argument, message: `${spec.name} got "${argument}" twice` });
    } else {
      filled.push(named.name);
      args[named.name] = settle(spec, argument, named.param, value, faults);
    }
  });
  if (layout.keywords !== undefined) take(layout.keywords, others);
  for (const name of layout.alwaysSettled) if (!filled.includes(name)) take(name, undefined);
  return { args: args as Args<P>, problems: faults.length === 0 ? misplaced : misplaced.concat(faults) };
}

function surplusArgument(spec: Spec, positional: readonly Value[], taken: number): ArgumentProblem {
  const message = `${spec.name} takes ${taken} positional argument${taken === 1 ? '' : 's'}, not ${positional.length}`;
  return { code: 'surplus-argument', argument: repr(positional[taken] ?? null), message };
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
  const absent = given === undefined || (given === null ? !param.takesNone : param.blanks?.includes(given));
  if (absent && param.role === 'required') {
    const message = `${spec.name} needs ${given === null ? `a value for "${argument}", not None` : `"${argument}"`}`;
    problems.push({ code: 'missing-argument', argument, message });
  }
  if (absent) return defaultOf(param);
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
