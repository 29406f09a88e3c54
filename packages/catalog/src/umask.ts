import { SaltError } from '@salt-ts/core/internal';

/** The digits are octal even where YAML read them as a decimal number, as it does `022`. */
export function parseUmask(digits: string | undefined): number | undefined {
  if (digits === undefined) return undefined;
  if (/^0*[0-7]{1,3}$/.test(digits)) return Number.parseInt(digits, 8);
  throw new SaltError('invalid-argument', `umask must be octal, such as 022, not ${digits}`);
}
