import { float, int, type Value } from '@salt-ts/core/internal';

function spellings(words: string[], value: Value): [string, Value][] {
  return words.flatMap((word) =>
    [word, word.charAt(0).toUpperCase() + word.slice(1), word.toUpperCase()].map((text): [string, Value] => [
      text,
      value,
    ]),
  );
}

const WORDS = new Map([
  ...spellings(['yes', 'true', 'on'], true),
  ...spellings(['no', 'false', 'off'], false),
  ...spellings(['null', '~', ''], null),
]);

const INTEGER = /^[-+]?(?:0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)$/;
const FLOAT =
  /^(?:(?:[-+]?\d[\d_]*\.|\.\d)[\d_]*(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN))$/;

/** Python refuses to read longer decimal numbers, since the time grows with the square of the length. */
const MOST_DIGITS = 4300;

/**
 * The value of an unquoted scalar, by YAML 1.1 as Salt amends it. Undefined for one that has no value:
 * the reserved `<<` and `=`, and a number without digits, such as `0x_`.
 */
export function resolvePlain(text: string): Value | undefined {
  const first = text.charCodeAt(0);
  if (first >= 0x2b && first <= 0x39) {
    if (INTEGER.test(text)) return parseInteger(text);
    return FLOAT.test(text) ? parseReal(text) : text;
  }
  if (text.length > 5) return text;
  if (text === '<<' || text === '=') return undefined;
  const word = WORDS.get(text);
  return word === undefined ? text : word;
}

/** Whether the text would be read as something else if it were written without quotes. */
export function looksTyped(text: string): boolean {
  return resolvePlain(text) !== text;
}

/** Leading zeros are dropped, so that the mode `0644` is 644. After a sign they still mean octal. */
export function parseInteger(text: string): Value | undefined {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  const unpadded = /^0(?![bx])/.test(text) ? text.replace(/^0+/, '') || '0' : text;
  const digits = unpadded.replaceAll('_', '').replace(/^[-+]/, '');
  if (digits.length > MOST_DIGITS || !/^(?:0b[01]+|0x[\da-fA-F]+|0[0-7]*|[1-9]\d*(?::\d+)*)$/.test(digits))
    return undefined;
  const size = digits
    .replace(/^0(?=\d)/, '0o')
    .split(':')
    .reduce((sum, part) => sum * 60n + BigInt(part), 0n);
  return int(text.startsWith('-') ? -size : size);
}

export function parseReal(text: string): Value | undefined {
  const digits = text.replaceAll('_', '').toLowerCase().replace(/^[-+]/, '');
  const sign = text.startsWith('-') ? -1 : 1;
  if (/^\.?nan$/.test(digits)) return Number.NaN;
  if (/^(?:\.?inf|infinity)$/.test(digits)) return sign * Number.POSITIVE_INFINITY;
  const parts = digits.split(':').reverse();
  if (!parts.every((part) => /^(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/.test(part))) return undefined;
  return float(sign * parts.reduce((sum, part, place) => sum + Number(part) * 60 ** place, 0));
}
