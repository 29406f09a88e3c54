import { SaltError } from '@salt-ts/core/internal';

/** Bounds on one render. Each is far above real use, and stops a runaway template within seconds. */
export const LIMITS = {
  /** Characters in one template. */
  source: 64 * 1024 * 1024,
  /** Tags or brackets inside one another. */
  nesting: 200,
  /** Macro calls, imports and includes inside one another. */
  depth: 300,
  /** Loop turns plus macro calls. */
  steps: 10_000_000,
  /** Characters in the output, or in one string. */
  text: 128 * 1024 * 1024,
  /** Items in one list. */
  items: 10_000_000,
  /** Items in one `range()`, as in Jinja's sandbox. */
  range: 100_000,
  /** Bits in one integer. */
  bits: 1_000_000,
} as const;

export function limitError(what: string, limit: number, help?: string): SaltError {
  return new SaltError('template-limit', `${what} (the limit is ${limit.toLocaleString('en-US')})`, { help });
}

export function checkTextLength(length: number): void {
  if (length > LIMITS.text) throw limitError('this text has too many characters', LIMITS.text);
}

export function checkItemCount(count: number): void {
  if (count > LIMITS.items) throw limitError('this list has too many items', LIMITS.items);
}
