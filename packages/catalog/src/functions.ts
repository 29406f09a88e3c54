import {
  type Data,
  type Dict,
  didYouMean,
  type MaybePromise,
  SaltError,
  toValue,
  type Value,
} from '@salt-ts/core/internal';
import { bind } from './bind.js';
import type { Context } from './context.js';
import type { Args, Params } from './params.js';
import type { Registry } from './registry.js';
import type { Spec, Specs } from './spec.js';

export type Implementation<P extends Params> = (context: Context, args: Args<P>) => MaybePromise<Data | undefined>;

export interface FunctionDefinition {
  readonly spec: Spec;
  readonly run: Implementation<Params>;
  /** False where this host has no provider for it. */
  readonly fitsHost?: (context: Context) => Promise<boolean>;
}

/** Pairs a module's specs with their implementations. */
export function implementFunctions<S extends Specs>(
  specs: S,
  implementations: { readonly [K in keyof S]: Implementation<S[K]['params']> },
): Readonly<Record<string, FunctionDefinition>> {
  const paired = Object.entries(specs).map(([key, spec]) => [key, { spec, run: implementations[key] }]);
  return Object.fromEntries(paired);
}

/** The error for a name that `registry` lacks, with the nearest one that it has. */
export async function unknownName<T>(
  registry: Registry<T>,
  kind: 'function' | 'state',
  name: string,
): Promise<SaltError> {
  const [module = '', ...rest] = name.split('.');
  const siblings = await registry.names(module);
  const candidates = siblings.length > 0 ? siblings : registry.modules().map((one) => [one, ...rest].join('.'));
  const faults = await registry.faults(module);
  const help = faults.length > 0 && siblings.length === 0 ? undefined : didYouMean(name, candidates);
  const message = `there is no ${kind} "${name}"`;
  return new SaltError([{ severity: 'error', code: `unknown-${kind}`, message, help }, ...faults]);
}

/** The arguments, as `bind` gives them. Every problem with them is thrown, in one error. */
export function mustBind<P extends Params>(spec: Spec<P>, positional: readonly Value[], keywords: Dict): Args<P> {
  const { args, problems } = bind(spec, positional, keywords);
  if (problems.length === 0) return args;
  throw new SaltError(problems.map(({ code, message, help }) => ({ severity: 'error', code, message, help })));
}

/** A call in Salt's order cannot always be told from one in ours, so it is not refused. */
function warnOfOrder({ log }: Context, { name, params, unlikeSaltFrom }: Spec, given: number): void {
  if (unlikeSaltFrom === undefined) return;
  const names = Object.keys(params);
  const alike = names.indexOf(unlikeSaltFrom);
  if (given <= alike) return;
  const taken = names.slice(alike, given).join(', ');
  log.warning(`${name} takes the arguments after its first ${alike} as ${taken}, unlike Salt: give them by keyword`);
}

/** Calls an execution function by name. This is the only way in, for operators, templates and modules alike. */
export async function callFunction(
  context: Context,
  name: string,
  positional: readonly Value[] = [],
  keywords: Dict = new Map(),
): Promise<Value> {
  const definition = await context.functions.find(name);
  if (!definition) throw await unknownName(context.functions, 'function', name);
  warnOfOrder(context, definition.spec, positional.length);
  return toValue(await definition.run(context, mustBind(definition.spec, positional, keywords)));
}
