import type { Plan } from '@salt-ts/catalog/internal';

/** The steps, or the result when there are none. */
export function verdict<Steps>(plan: Plan<Steps>): Steps | boolean | null {
  return 'steps' in plan ? plan.steps : plan.outcome.result;
}
