import { float, floatRepr, int, numeric, type Value } from '@salt-ts/core/internal';
import { isIntegral, refuse, valueError } from './arguments.js';
import { strip } from './text.js';

const FLOAT = /^[+-]?(?:\d+(?:_\d+)*(?:\.(?:\d+(?:_\d+)*)?)?|\.\d+(?:_\d+)*)(?:e[+-]?\d+(?:_\d+)*)?$/i;
const PREFIX_BASES: Readonly<Record<string, number>> = { '0b': 2, '0o': 8, '0x': 16 };
/** No float has a digit further from the point than this. */
const MOST_PLACES = 1100;

/** Python's `float(text)`, or undefined where that fails. */
export function parseFloatText(given: string): number | undefined {
  const text = strip(given);
  if (FLOAT.test(text)) return Number(text.replaceAll('_', ''));
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  return /^[+-]?nan$/i.test(text) ? NaN : undefined;
}

/** Python's `int(text, base)`, or undefined where that fails. */
export function parseIntText(given: string, base: number): Value | undefined {
  if (base === 10 && /^\d{1,15}$/.test(given)) return Number(given);
  const [, sign, body = ''] = /^([+-]?)([\da-z]+(?:_[\da-z]+)*)$/.exec(strip(given).toLowerCase()) ?? [];
  const prefixed = PREFIX_BASES[body.slice(0, 2)];
  const radix = base === 0 ? (prefixed ?? 10) : base;
  const digits = Array.from(body.slice(prefixed === radix ? 2 : 0).replaceAll('_', ''), (char) =>
    parseInt(char, radix),
  );
  if (digits.length === 0 || digits.length > 4300 || digits.some(Number.isNaN)) return undefined;
  const size = digits.reduce((total, digit) => total * BigInt(radix) + BigInt(digit), 0n);
  return int(sign === '-' ? -size : size);
}

export function truncate(value: number): number | bigint {
  if (!Number.isFinite(value)) throw valueError(`${floatRepr(value)} cannot be made an integer`);
  return int(BigInt(Math.trunc(value)));
}

/** `size` times ten to the `places`, rounded exactly, with a tie going to the even neighbour. `size` is not negative. */
export function scaled(size: number | bigint, places: number): bigint {
  let denominator = 1n;
  let whole = size;
  for (; typeof whole === 'number' && !Number.isInteger(whole); whole *= 2) denominator *= 2n;
  const numerator = BigInt(whole) * 10n ** BigInt(Math.max(0, places));
  denominator *= 10n ** BigInt(Math.max(0, -places));
  const quotient = numerator / denominator;
  const twiceRest = (numerator % denominator) * 2n;
  return twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n) ? quotient + 1n : quotient;
}

/** Python's `round(value, places)`. */
export function round(value: Value, given: number): Value {
  const number = numeric(value) ?? refuse(value, 'what is rounded', 'a number');
  const places = Math.max(-MOST_PLACES, Math.min(MOST_PLACES, given));
  const size = number < 0 ? -number : number;
  if (isIntegral(value)) {
    if (places >= 0) return number;
    return int((number < 0 ? -1n : 1n) * scaled(size, places) * 10n ** BigInt(-places));
  }
  if (!Number.isFinite(number)) return value;
  return float(Math.sign(Number(number)) * Number(`${scaled(size, places)}e${-places}`));
}
