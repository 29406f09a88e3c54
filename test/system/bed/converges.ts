import { expect } from 'vitest';
import type { Masterless } from './masterless.js';

export type Step = readonly [state: string, args: Record<string, unknown>, changes: unknown];

/** Applies some states three times: a dry run foresees a change in each, a real run makes it, and the next has none. */
export async function expectConvergence(minion: Masterless, steps: readonly Step[]): Promise<void> {
  const states = steps.map(([state, args], index) => [
    `step${index}`,
    { [state]: Object.entries(args).flatMap(([key, value]) => (value === undefined ? [] : { [key]: value })) },
  ]);
  const sls = `#!yaml\n${JSON.stringify(Object.fromEntries(states), null, 1)}`;
  const run = async (...words: string[]): Promise<unknown[]> => {
    const results = await minion.apply(sls, ...words);
    return steps.map(([state], index) => {
      const { result, changes, comment } = results[`step${index}`] ?? {};
      return result === false ? [state, comment] : [state, result, words.length > 0 ? {} : changes];
    });
  };
  expect.soft(await run('test=True')).toEqual(steps.map(([state]) => [state, null, {}]));
  expect.soft(await run()).toEqual(steps.map(([state, , changes]) => [state, true, changes]));
  expect.soft(await run()).toEqual(steps.map(([state]) => [state, true, {}]));
}
