import { floatRepr } from '@salt-ts/core/internal';
import { limitError } from '../limits.js';
import { scaled } from './numbers.js';

const MOST_PRECISION = 10_000;

export function checkPrecision(precision: number): number {
  if (precision > MOST_PRECISION) throw limitError('this precision is too high', MOST_PRECISION);
  return precision;
}

export function isNegative(value: number | bigint): boolean {
  return value < 0 || Object.is(value, -0);
}

/** The digits of an integer, without its sign, and the prefix that `#` asks for. */
export function integerDigits(value: number | bigint, type: string): { prefix: string; digits: string } {
  const radix = { b: 2, o: 8, x: 16, X: 16 }[type] ?? 10;
  const digits = (value < 0 ? -value : value).toString(radix);
  return { prefix: radix === 10 ? '' : `0${type}`, digits: type === 'X' ? digits.toUpperCase() : digits };
}

/** A float without its sign, in the style `e`, `f` or `g`, their capitals, or with no type as `str.format` has it. */
export function floatDigits(value: number, type: string, precision: number | undefined, alternate: boolean): string {
  const size = Math.abs(value);
  const style = type.toLowerCase();
  const places = checkPrecision(precision ?? 6);
  let text: string;
  if (!Number.isFinite(size) || (style === '' && precision === undefined)) text = floatRepr(size);
  else if (style === 'f') text = fixed(size, places);
  else if (style === 'e') text = scientific(size, places);
  else text = general(size, Math.max(1, places), alternate, style === '');
  if (alternate && !text.includes('.')) text = text.replace(/^\d+/, '$&.');
  return type === style ? text : text.toUpperCase();
}

function fixed(size: number, places: number): string {
  const digits = String(scaled(size, places)).padStart(places + 1, '0');
  return places === 0 ? digits : `${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

function scientific(size: number, places: number): string {
  let exponent = Number(size.toExponential(20).split('e')[1]);
  // Rounding up can add a digit, as 9.99 becomes 10.0.
  if (String(scaled(size, places - exponent)).length > places + 1) exponent += 1;
  const digits = String(scaled(size, places - exponent)).padEnd(places + 1, '0');
  const power = `${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
  return `${digits.charAt(0)}${places > 0 ? '.' : ''}${digits.slice(1)}e${power}`;
}

function general(size: number, significant: number, keepZeros: boolean, keepPoint: boolean): string {
  const long = scientific(size, significant - 1);
  const exponent = Number(long.split('e')[1]);
  const isFixed = exponent >= -4 && exponent < significant - (keepPoint ? 1 : 0);
  const text = isFixed ? fixed(size, significant - 1 - exponent) : long;
  const short = keepZeros ? text : text.replace(/(\.\d*[1-9])0*(?=e|$)|\.0*(?=e|$)/, '$1');
  return keepPoint && /^\d+$/.test(short) ? `${short}.0` : short;
}
