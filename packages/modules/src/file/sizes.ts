import { SaltError } from '@salt-ts/core/internal';

/** Bytes, from a number with an optional unit of b, k, m, g, t or p. */
export function parseSize(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?) ?([kmgtp]?)i?b?$/.exec(text.trim().toLowerCase()) ?? [];
  if (amount === undefined) throw new SaltError('invalid-argument', `"${text}" is not a size such as 500, 10k or 2g`);
  return Number(amount) * 1024 ** (unit === '' ? 0 : 'kmgtp'.indexOf(unit) + 1);
}
