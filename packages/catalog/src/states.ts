import type { Data, Dict, MaybePromise } from '@salt-ts/core/internal';
import type { Context } from './context.js';
import type { Args, Params } from './params.js';
import type { Spec, Specs } from './spec.js';

export interface StateContext extends Context {
  /** The state's low data: its arguments as written, with `__id__`, `__sls__` and `__env__`. */
  readonly low: Dict;
  /** The low data of every state in the run, in order. */
  readonly lowstate: readonly Dict[];
  /** The returns of the run so far, by tag. A state that has not ended has None. */
  readonly running?: Dict | undefined;
  /** The environment that the state came from. */
  readonly saltenv: string;
  /** In `onWatch`: the low data of the watched states that changed. */
  readonly triggers?: readonly Dict[] | undefined;
}

export interface Outcome {
  /** Null means "would change", in a dry run. */
  readonly result: boolean | null;
  readonly comment: string;
  readonly changes?: Data | undefined;
  /** Replaces the state's name in its return. */
  readonly name?: string | undefined;
  readonly warnings?: readonly string[] | undefined;
  /** Further keys of the state's return. */
  readonly extra?: Readonly<Record<string, Data>> | undefined;
}

/** Either the answer is known and nothing is to be done, or there are steps. `dryRun` is what `test=True` reports. */
export type Plan<Steps> =
  | { readonly outcome: Outcome; readonly dryRun?: Outcome }
  | { readonly steps: Steps; readonly dryRun: Outcome };

/** Only `apply` may change the host, and the runtime alone decides whether to call it. A throw fails the state. */
export interface Phases<A, Facts = unknown, Steps = unknown> {
  inspect(context: StateContext, args: A): MaybePromise<Facts>;
  plan(args: A, facts: Facts): Plan<Steps>;
  apply(context: StateContext, args: A, steps: Steps): MaybePromise<Outcome>;
}

export interface StateImplementation<A> extends Phases<A> {
  /** The reaction to a change in a watched state: Salt's `mod_watch`. */
  readonly onWatch?: Phases<A>;
  /** Warn of every argument that lands in the spec's `p.keywords`. Otherwise only likely misspellings are warned of. */
  readonly warnsOfKeywords?: boolean;
}

export interface StateDefinition extends StateImplementation<Args<Params>> {
  readonly spec: Spec;
}

/** Ties the types of the three phases together. */
export function phases<A, Facts, Steps>(three: Phases<A, Facts, Steps>): Phases<A> {
  return three;
}

/** Pairs a module's state specs with their implementations. */
export function implementStates<S extends Specs>(
  specs: S,
  implementations: { readonly [K in keyof S]: StateImplementation<Args<S[K]['params']>> },
): Readonly<Record<string, StateDefinition>> {
  return Object.fromEntries(
    Object.entries(specs).map(([key, spec]) => [key, { ...implementations[key], spec } as StateDefinition]),
  );
}

/** The host is already as asked. */
export function settled(comment: string): Plan<never> {
  return { outcome: { result: true, comment } };
}

/** The state cannot be met. */
export function refused(comment: string): Plan<never> {
  return { outcome: { result: false, comment } };
}

/** There is work to do. `comment` and `changes` are what a dry run reports. */
export function pending<Steps>(steps: Steps, comment: string, changes?: Data): Plan<Steps> {
  return { steps, dryRun: { result: null, comment, changes } };
}
