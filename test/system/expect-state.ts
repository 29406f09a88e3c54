import { expect } from 'vitest';
import type { Masterless } from './bed/masterless.js';

type Args = Record<string, unknown>;

/** A dry run announces the change and leaves it undone, the real run makes it, and the next finds nothing to do. */
export async function expectConverges(minion: Masterless, state: string, args: Args, changes: unknown): Promise<void> {
  expect(await minion.state(state, args, 'test=True')).toMatchObject({ result: null });
  const applied = await minion.state(state, args);
  expect({ result: applied.result, changes: applied.changes }, applied.comment).toEqual({ result: true, changes });
  await expectSettled(minion, state, args);
}

export async function expectSettled(minion: Masterless, state: string, args: Args): Promise<void> {
  const { result, changes, comment } = await minion.state(state, args);
  expect({ result, changes }, comment).toEqual({ result: true, changes: {} });
}

/** The state fails, changes nothing, and says `why`. */
export async function expectRefused(minion: Masterless, state: string, args: Args, why: string): Promise<void> {
  const { result, changes, comment } = await minion.state(state, args);
  expect({ result, changes }, comment).toEqual({ result: false, changes: {} });
  // Real Salt says it in other words.
  if (!process.env.SALT_TS_BED_BIN) expect(comment).toContain(why);
}

export function version(old: string, now: string): { old: string; new: string } {
  return { old, new: now };
}
