import type { Args, Params, Spec, Specs } from '@salt-ts/catalog/internal';
import type { Data, Dict, MaybePromise, Value } from '@salt-ts/core/internal';
import type { Master } from '../master.js';

/** Who calls a runner, and how to reach them while it runs. */
export interface RunnerCaller {
  readonly user: string;
  /** Aborted when the caller has gone. */
  readonly signal: AbortSignal;
  readonly print: (line: string) => void;
  /** Told as each state of an orchestration starts and ends: `kind`, `tag`, `id`, `total`, and at its end `entry`. */
  readonly onProgress?: (progress: Dict) => void;
  /** The arguments may hold a minion's text, as those of a reaction do. */
  readonly isRelayed?: boolean;
}

export interface RunnerContext extends RunnerCaller {
  readonly master: Master;
  readonly jid: string;
  /** The `-t` of the command line. */
  readonly timeout: number | undefined;
  /** The outputter for the return. A runner may choose one by what it finds. */
  out: string | undefined;
  /** A runner sets it to fail while still returning data. */
  retcode: number;
  /** What events and the job cache get in place of a return that holds a secret. */
  recorded?: Value;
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
