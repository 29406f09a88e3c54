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
  readonly params: ReadonlyMap<string, Param<unknown>>;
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
    params: new Map(all),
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

/** Applies Python's calling rules, then checks and converts each argument. */
export function bind<P extends Params>(spec: Spec<P>, positional: readonly Value[], keywords: Dict): Binding<P> {
  const layout = layoutOf(spec);
  const problems: ArgumentProblem[] = [];
  const given = assign(spec, layout, positional, keywords, problems);
  const args = { ...layout.defaults };
  for (const name of layout.alwaysSettled) if (!given.has(name)) given.set(name, undefined);
  given.forEach((value, name) => {
    args[name] = settle(spec, name, layout.params.get(name) as Param<unknown>, value, problems);
  });
  return { args: args as Args<P>, problems };
}

function assign(
  spec: Spec,
  layout: Layout,
  positional: readonly Value[],
  keywords: Dict,
  problems: ArgumentProblem[],
): Map<string, Value | undefined> {
  const given = new Map<string, Value | undefined>();
  const taken = Math.min(positional.length, layout.positional.length);
  for (let index = 0; index < taken; index++) given.set(layout.positional[index] ?? '', positional[index]);
  if (layout.rest !== undefined) given.set(layout.rest, positional.slice(taken));
  else if (taken < positional.length) {
    const message = `${spec.name} takes ${taken} positional argument${taken === 1 ? '' : 's'}, not ${positional.length}`;
    problems.push({ code: 'surplus-argument', argument: repr(positional[taken] ?? null), message });
  }
  const others: Dict = new Map();
  if (layout.keywords !== undefined) given.set(layout.keywords, others);
  keywords.forEach((value, key) => {
    const argument = str(key);
    if (!layout.params.has(argument) || argument === layout.rest || argument === layout.keywords) {
      if (layout.keywords === undefined) problems.push(unknownArgument(spec, argument));
      else others.set(key, value);
    } else if (given.has(argument)) {
      problems.push({ code: 'duplicate-argument', argument, message: `${spec.name} got "${argument}" twice` });
    } else given.set(argument, value);
  });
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
