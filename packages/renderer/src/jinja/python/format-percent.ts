import { escapeCodePoint, numeric, repr, str, Tuple, type Value } from '@salt-ts/core/internal';
import { checkTextLength } from '../limits.js';
import { Undefined } from '../objects/undefined.js';
import { isIntegral, refuse, toDict, toInteger, toNumber, typeError, valueError } from './arguments.js';
import { checkPrecision, floatDigits, integerDigits, isNegative } from './format-number.js';
import { truncate } from './numbers.js';
import { textLength, textSlice } from './text.js';

const FIELD = /%(?:\(([^)]*)\))?([-+ #0]*)(\*|\d*)(?:\.(\*|\d*))?[hlL]?([^]?)/g;

interface Field {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly type: string;
}

/** Python's `template % given`. */
export function formatPercent(template: string, given: Value): string {
  const args = given instanceof Tuple ? given : [given];
  let used = 0;
  const next = (): Value => {
    if (used >= args.length) throw typeError('the format has more fields than there are values');
    return args[used++] ?? null;
  };
  const named = (key: string): Value => {
    const value = toDict(given, 'the value for a format with named fields').get(key);
    if (value === undefined) throw valueError(`the format needs a value for "${key}"`);
    used = args.length;
    return value;
  };
  const size = (text: string): number => (text === '*' ? toInteger(next(), 'the value for "*"') : Number(text));
  const text = template.replace(
    FIELD,
    (whole, key: string | undefined, flags: string, wide: string, places: string | undefined, type: string) => {
      if (whole === '%%') return '%';
      const width = size(wide);
      const precision = places === undefined ? undefined : Math.max(0, size(places));
      checkTextLength(Math.abs(width));
      const field = { flags: width < 0 ? `${flags}-` : flags, width: Math.abs(width), precision, type };
      return convert(key === undefined ? next() : named(key), field);
    },
  );
  // Python lets anything that can be indexed go unused, since it might be meant for named fields.
  const mayGoUnused = given instanceof Map || given instanceof Undefined || (Array.isArray(given) && args !== given);
  if (used < args.length && !mayGoUnused) throw typeError('the format has fewer fields than there are values');
  return text;
}

/** Python's `ascii()`. */
export function asciiRepr(value: Value): string {
  return repr(value).replace(/[^\0-\x7f]/gu, (char) => escapeCodePoint(char.codePointAt(0) ?? 0));
}

function convert(value: Value, field: Field): string {
  const { type, precision, flags } = field;
  if (/[sra]/.test(type)) {
    const text = type === 's' ? str(value) : type === 'r' ? repr(value) : asciiRepr(value);
    return pad(precision === undefined ? text : textSlice(text, 0, precision), field);
  }
  if (type === 'c') {
    const isCharacter = typeof value === 'string' && textLength(value) === 1;
    return pad(isCharacter ? value : String.fromCodePoint(toInteger(value, 'the value for %c')), field);
  }
  if (/[eEfFgG]/.test(type)) {
    const number = toNumber(value, `the value for %${type}`);
    return padNumber(isNegative(number), '', floatDigits(number, type, precision, flags.includes('#')), field);
  }
  if (!/[diuoxX]/.test(type)) throw valueError(`"%${type}" is not a format field`, 'write "%%" for a percent sign');
  const number = numeric(value) ?? refuse(value, `the value for %${type}`, 'a number');
  if (/[oxX]/.test(type) && !isIntegral(value)) refuse(value, `the value for %${type}`, 'an integer');
  const whole = typeof number === 'number' ? truncate(number) : number;
  const { prefix, digits } = integerDigits(whole, type);
  return padNumber(
    whole < 0,
    flags.includes('#') ? prefix : '',
    digits.padStart(checkPrecision(precision ?? 0), '0'),
    field,
  );
}

function padNumber(negative: boolean, prefix: string, digits: string, field: Field): string {
  const { flags, width } = field;
  const lead = (negative ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '') + prefix;
  const zeros = flags.includes('0') && !flags.includes('-');
  return pad(lead + (zeros ? digits.padStart(width - lead.length, '0') : digits), field);
}

function pad(text: string, { flags, width }: Field): string {
  if (width === 0) return text;
  const room = ' '.repeat(Math.max(0, width - textLength(text)));
  return flags.includes('-') ? text + room : room + text;
}
