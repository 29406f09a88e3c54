import { type Data, type Dict, errorCode } from '@salt-ts/core/internal';
import type { Ask } from './host.js';

/** One of Salt's commands, said in our requests. The load's `id` is never read: `ask` is bound to the proved one. */
export type Command = (ask: Ask, load: Dict, id: string) => Promise<Data>;
export type Commands = Readonly<Record<string, Command>>;

const REFUSALS = new Set(['refused', 'bad-message', 'unknown-job', 'upload-failed', 'event-quota']);

/** Salt's protocol has no errors, so a refusal becomes an empty answer. Any other failure must not pass for one. */
export async function unlessRefused<T, F>(request: Promise<T>, fallback: F): Promise<T | F> {
  try {
    return await request;
  } catch (error) {
    if (REFUSALS.has(errorCode(error) ?? '')) return fallback;
    throw error;
  }
}
