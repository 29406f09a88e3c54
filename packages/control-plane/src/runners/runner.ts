import type { Args, Params, Spec, Specs } from '@salt-ts/catalog/internal';
import type { Data, MaybePromise } from '@salt-ts/core/internal';
import type { Master } from '../master.js';

/** Who calls a runner, and how to reach them while it runs. */
export interface RunnerCaller {
  readonly user: string;
  /** Aborted when the caller has gone. */
  readonly signal: AbortSignal;
  readonly print: (line: string) => void;
}

export interface RunnerContext extends RunnerCaller {
  readonly master: Master;
  /** The `-t` of the command line. */
  readonly timeout: number | undefined;
  /** The outputter for the return. A runner may choose one by what it finds. */
  out: string | undefined;
}

type Run<P extends Params> = (context: RunnerContext, args: Args<P>) => MaybePromise<Data | undefined>;

export interface RunnerDefinition {
  readonly spec: Spec;
  readonly run: Run<Params>;
}

/** Pairs a runner module's specs with their implementations. */
export function implementRunners<S extends Specs>(
  specs: S,
  implementations: { readonly [K in keyof S]: Run<S[K]['params']> },
): Readonly<Record<string, RunnerDefinition>> {
  return Object.fromEntries(
    Object.entries(specs).map(([key, spec]) => [key, { spec, run: implementations[key] } as RunnerDefinition]),
  );
}
