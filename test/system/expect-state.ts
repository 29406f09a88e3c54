import { expect } from 'vitest';
import { slsOf } from '../support/sls.js';
import type { Masterless, StateResult } from './bed/masterless.js';

type Args = Record<string, unknown>;

/** The comment is put beside the result, to explain one that is wrong. */
function expectOutcome(actual: StateResult, result: boolean, changes: unknown): void {
  expect([actual.result, actual.comment]).toEqual([result, actual.comment]);
  expect(actual.changes).toEqual(changes);
}

/** A dry run announces the change and leaves it undone, the real run makes it, and the next finds nothing to do. */
export async function expectConverges(minion: Masterless, state: string, args: Args, changes: unknown): Promise<void> {
  expect(await minion.state(state, args, 'test=True')).toMatchObject({ result: null });
  const applied = await minion.state(state, args);
  expectOutcome(applied, true, changes);
  await expectSettled(minion, state, args);
}

/** The same for several states in one SLS, which may build on each other. */
export async function expectAllConverge(
  minion: Masterless,
  steps: readonly (readonly [state: string, args: Args, changes: unknown])[],
): Promise<void> {
  const run = async (...words: string[]): Promise<unknown[]> => {
    const results = await minion.apply(slsOf(steps), ...words);
    return steps.map(([state], index) => {
      const { result, changes, comment } = results[`s${index}`] ?? {};
      return result === false ? [state, comment] : [state, result, words.length > 0 ? {} : changes];
    });
  };
  expect.soft(await run('test=True')).toEqual(steps.map(([state]) => [state, null, {}]));
  expect.soft(await run()).toEqual(steps.map(([state, , changes]) => [state, true, changes]));
  expect.soft(await run()).toEqual(steps.map(([state]) => [state, true, {}]));
}

export async function expectSettled(minion: Masterless, state: string, args: Args): Promise<void> {
  expectOutcome(await minion.state(state, args), true, {});
}

/** The state fails, changes nothing, and says `why`. */
export async function expectRefused(minion: Masterless, state: string, args: Args, why: string): Promise<void> {
  const refusal = await minion.state(state, args);
  expectOutcome(refusal, false, {});
  // Real Salt says it in other words.
  if (!process.env.SALT_TS_BED_BIN) expect(refusal.comment).toContain(why);
}

export function version(old: string, now: string): { old: string; new: string } {
  return { old, new: now };
}
