import { vi } from 'vitest';

/** Repeats a cheap check, one that starts no command, until it no longer throws. */
export const soon = <T>(check: () => T) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
