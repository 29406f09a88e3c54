import { type Dict, didYouMean, type MaybePromise, SaltError, str, type Value } from '@salt-ts/core/internal';
import type { RenderOptions } from '../types.js';

type ArgumentFor<Name> = Name extends `**${string}`
  ? Dict
  : Name extends `*${string}`
    ? Value[]
    : Name extends `${string}?`
      ? Value | undefined
      : Value;

export type ArgumentsFor<Names extends readonly string[]> = { [K in keyof Names]: ArgumentFor<Names[K]> };

/** Something built in that templates call with Python's rules. `Self` is what it gets besides its arguments. */
export interface Native<Self> {
  readonly params: readonly string[];
  /** How many arguments can be passed on as they are, when there is no keyword to place. */
  readonly fewest: number;
  readonly most: number;
  readonly run: (args: never, self: Self) => MaybePromise<Value>;
}

/** A filter's first parameter is the value before the `|`. */
export type Filter = Native<RenderOptions>;
export type FilterTable = Readonly<Record<string, Filter>>;

/** Parameters are `name` (required), `name?` (undefined when left out), `*name` (a list) and `**name` (a dict). */
export function native<Self, const Names extends readonly string[]>(
  params: Names,
  run: (args: ArgumentsFor<Names>, self: Self) => MaybePromise<Value>,
): Native<Self> {
  const collects = params.some((param) => param.startsWith('*'));
  const fewest = params.filter((param) => !param.endsWith('?')).length;
  return { params, fewest, most: collects ? -1 : params.length, run };
}

/** `filter(['text', 'width?'], ([text, width = 4], options) => ...)`. An error that it throws is placed at its name. */
export const filter: <const Names extends readonly string[]>(
  params: Names,
  run: (args: ArgumentsFor<Names>, options: RenderOptions) => MaybePromise<Value>,
) => Filter = native;

export function callNative<Self>(
  name: string,
  callee: Native<Self>,
  self: Self,
  args: Value[],
  kwargs: Dict | undefined,
): MaybePromise<Value> {
  const fits = !kwargs?.size && args.length >= callee.fewest && args.length <= callee.most;
  return callee.run((fits ? args : bindArguments(name, callee.params, args, kwargs)) as never, self);
}

function bindArguments(name: string, params: readonly string[], args: Value[], kwargs: Dict | undefined): unknown[] {
  const keywords: Dict = new Map(kwargs);
  const refuse = (problem: string, help?: string): SaltError =>
    new SaltError('bad-arguments', `${name} ${problem}`, { help });
  let taken = 0;
  let missing: string | undefined;
  const bound = params.map((param) => {
    if (param.startsWith('**')) return keywords;
    if (param.startsWith('*')) return args.slice(taken, (taken = args.length));
    const key = withoutMark(param);
    const named = keywords.get(key);
    keywords.delete(key);
    if (taken < args.length) {
      if (named !== undefined) throw refuse(`was given "${key}" twice`);
      return args[taken++];
    }
    if (named === undefined && key === param) missing ??= key;
    return named;
  });
  if (taken < args.length) throw refuse(`takes at most ${taken} arguments, and was given ${args.length}`);
  const [unknown] = keywords.keys();
  if (unknown !== undefined && !params.at(-1)?.startsWith('**')) {
    throw refuse(`takes no "${str(unknown)}"`, didYouMean(str(unknown), params.map(withoutMark)));
  }
  if (missing !== undefined) throw refuse(`needs the argument "${missing}"`);
  return bound;
}

function withoutMark(param: string): string {
  return param.endsWith('?') ? param.slice(0, -1) : param;
}

/** Declares the methods of one type: `const method = methodOf<string>()`. */
export function methodOf<Self>(): <const Names extends readonly string[]>(
  params: Names,
  run: (args: ArgumentsFor<Names>, self: Self) => MaybePromise<Value>,
) => Native<Self> {
  return native;
}

/** A table that is safe to index with a name from a template. */
export function tableOf<T>(members: Readonly<Record<string, T>>): ReadonlyMap<string, T> {
  return new Map(Object.entries(members));
}
