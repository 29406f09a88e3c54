import { type Outcome, type Phases, phases, type Plan, type StateContext } from '@salt-ts/catalog/internal';
import { Engine, EngineError } from './engine.js';

export interface EnginePhases<A, Facts, Steps> {
  inspect(engine: Engine, args: A): Promise<Facts>;
  plan(args: A, facts: Facts): Plan<Steps>;
  apply(engine: Engine, args: A, steps: Steps, context: StateContext): Promise<Outcome>;
}

/** The phases of a state on the engine. One that does not answer fails a real run only: earlier states may start it. */
export function onEngine<A extends { readonly name: string; readonly client_timeout?: number }, Facts, Steps>(
  three: EnginePhases<A, Facts, Steps>,
): Phases<A> {
  return phases<A, Facts | EngineError, Steps>({
    inspect: async (context, args) =>
      three.inspect(await Engine.open(context, args.client_timeout), args).catch((error: unknown) => {
        if (error instanceof EngineError && error.status === 0) return error;
        throw error;
      }),
    plan: (args, facts) =>
      facts instanceof EngineError
        ? { outcome: { result: false, comment: facts.message }, dryRun: { result: null, comment: facts.message } }
        : three.plan(args, facts),
    apply: async (context, args, steps) =>
      three.apply(await Engine.open(context, args.client_timeout), args, steps, context),
  });
}
