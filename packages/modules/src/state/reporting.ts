import type { Outcome, Phases, Plan, StateContext } from '@salt-ts/catalog/internal';
import type { MaybePromise } from '@salt-ts/core/internal';

/** A state that only looks and reports, and so has nothing to apply. */
export function reporting<A>(
  look: (context: StateContext, args: A) => MaybePromise<{ outcome: Outcome; dryRun?: Outcome }>,
): Phases<A> {
  return {
    inspect: look,
    plan: (_args, plan: Plan<never>) => plan,
    apply: (_context, _args, steps: never) => steps,
  };
}

/** A state that does nothing by itself, such as one that only waits for a watched change. */
export const idle: Phases<unknown> = reporting(() => ({ outcome: { result: true, comment: '' } }));
