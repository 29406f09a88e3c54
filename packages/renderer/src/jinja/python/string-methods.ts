import { type Dict, dictGet, once, truthy, Tuple, tuple, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { checkTextLength } from '../limits.js';
import { methodOf, type Native, tableOf } from '../signature.js';
import { toDict, toInteger, toOptionalText, toText, valueError } from './arguments.js';
import { formatBraces } from './format-braces.js';
import { encodeText } from './scalar-methods.js';
import { capitalize, splitLines, splitWords, strip, stripEnd, stripStart, textLength, textSlice } from './text.js';

type Method = Native<string>;
const method = methodOf<string>();

/** Unicode classes take a while to compile, so each waits for its first use. */
function pattern(source: string, flags = 'u'): () => RegExp {
  return once(() => new RegExp(source, flags));
}

const CASED_RUN = pattern('\\p{Cased}+', 'gu');
const LOWER = pattern('^[^\\p{Uppercase}\\p{Lt}]*$');
const UPPER = pattern('^[^\\p{Lowercase}\\p{Lt}]*$');

export function isLower(text: string): boolean {
  return text.search(CASED_RUN()) !== -1 && LOWER().test(text);
}

export function isUpper(text: string): boolean {
  return text.search(CASED_RUN()) !== -1 && UPPER().test(text);
}

function title(text: string): string {
  return text.replace(CASED_RUN(), capitalize);
}

export function replace(text: string, old: string, replacement: string, count: number): string {
  const parts = old === '' ? ['', ...Array.from(text), ''] : text.split(old);
  checkTextLength(parts.length * replacement.length);
  if (count < 0 || count >= parts.length - 1) return parts.join(replacement);
  return parts.slice(0, count + 1).join(replacement) + old + parts.slice(count + 1).join(old);
}

export function justify(side: 'left' | 'right' | 'center', text: string, width: number, fill = ' '): string {
  if (textLength(fill) !== 1) throw valueError('the fill must be one character');
  checkTextLength(width);
  const room = Math.max(0, width - textLength(text));
  // When the room is odd, the parity of the width decides which side gets more.
  const before = side === 'left' ? 0 : side === 'right' ? room : (room >> 1) + (room & width & 1);
  return fill.repeat(before) + text + fill.repeat(room - before);
}

function justifier(side: 'left' | 'right' | 'center'): Method {
  return method(['width', 'fill?'], ([width, fill = ' '], text) => justify(side, text, toInteger(width), toText(fill)));
}

function separator(value: Value): string {
  const text = toText(value, 'the separator');
  if (text === '') throw valueError('the separator cannot be empty');
  return text;
}

function split(text: string, mark: string | undefined, most: number): string[] {
  if (mark === undefined) return splitWords(text, most);
  const parts = text.split(separator(mark));
  return most < 0 || parts.length <= most + 1 ? parts : [...parts.slice(0, most), parts.slice(most).join(mark)];
}

function backwards(text: string): string {
  return Array.from(text).reverse().join('');
}

/** A method that looks only between optional `start` and `end` bounds. `part` is undefined when they cross. */
function searching(search: (part: string | undefined, wanted: Value, offset: number) => Value): Method {
  return method(['sub', 'start?', 'end?'], ([wanted, start, end], text) => {
    if (start === undefined && end === undefined) return search(text, wanted, 0);
    const length = textLength(text);
    const resolve = (bound: number): number => (bound < 0 ? Math.max(0, bound + length) : bound);
    const [from, to] = [resolve(toInteger(start ?? 0)), Math.min(length, resolve(toInteger(end ?? length)))];
    return search(from > to ? undefined : textSlice(text, from, to), wanted, from);
  });
}

function finder(direction: 'indexOf' | 'lastIndexOf', required: boolean): Method {
  return searching((part, wanted, offset) => {
    const at = part?.[direction](toText(wanted)) ?? -1;
    if (at === -1 && required) throw valueError(`"${toText(wanted)}" is not in this string`);
    return at === -1 ? -1 : offset + textLength(part?.slice(0, at) ?? '');
  });
}

function affix(side: 'startsWith' | 'endsWith'): Method {
  return searching((part, wanted) =>
    (wanted instanceof Tuple ? wanted : [wanted]).some((one) => part?.[side](toText(one))),
  );
}

function partitioner(direction: 'indexOf' | 'lastIndexOf'): Method {
  return method(['sep'], ([given], text) => {
    const mark = separator(given);
    const at = text[direction](mark);
    if (at === -1) return tuple(direction === 'indexOf' ? [text, '', ''] : ['', '', text]);
    return tuple([text.slice(0, at), mark, text.slice(at + mark.length)]);
  });
}

function matching(source: string): Method {
  const whole = pattern(`^${source}$`);
  return method([], (_, text) => whole().test(text));
}

function expandTabs(text: string, size: number): string {
  checkTextLength(text.split('\t').length * size);
  // Each match starts at a line's start or at a tab stop.
  return text.replace(/([^\t\r\n]*)(\t?)/g, (_, before: string, tab: string) =>
    tab && size > 0 ? before + ' '.repeat(size - (textLength(before) % size)) : before,
  );
}

function translationTable(from: Value, to: Value | undefined, dropped: Value): Dict {
  const code = (char: Value): Value => (typeof char === 'string' ? (char.codePointAt(0) ?? 0) : char);
  if (to === undefined) return new Map(Array.from(toDict(from), ([key, value]) => [code(key), value]));
  const [keys, values] = [Array.from(toText(from), code), Array.from(toText(to), code)];
  if (keys.length !== values.length) throw valueError('maketrans() needs two strings of equal length');
  const table: Dict = new Map(keys.map((key, index) => [key, values[index] ?? null]));
  for (const char of toText(dropped)) table.set(code(char), null);
  return table;
}

function translate(char: string, table: Dict): string {
  const found = dictGet(table, char.codePointAt(0) ?? 0);
  if (found === undefined) return char;
  return typeof found === 'number' ? String.fromCodePoint(found) : toText(found ?? '');
}

export const STRING_METHODS = tableOf<Method>({
  lower: method([], (_, text) => text.toLowerCase()),
  upper: method([], (_, text) => text.toUpperCase()),
  casefold: method([], (_, text) => Array.from(text, (char) => char.toUpperCase().toLowerCase()).join('')),
  capitalize: method([], (_, text) => capitalize(text)),
  title: method([], (_, text) => title(text)),
  swapcase: method([], (_, text) =>
    Array.from(text, (char) => (char === char.toLowerCase() ? char.toUpperCase() : char.toLowerCase())).join(''),
  ),
  strip: method(['chars?'], ([chars], text) => strip(text, toOptionalText(chars))),
  lstrip: method(['chars?'], ([chars], text) => stripStart(text, toOptionalText(chars))),
  rstrip: method(['chars?'], ([chars], text) => stripEnd(text, toOptionalText(chars))),
  removeprefix: method(['prefix'], ([prefix], text) =>
    text.startsWith(toText(prefix)) ? text.slice(toText(prefix).length) : text,
  ),
  removesuffix: method(['suffix'], ([suffix], text) =>
    text.endsWith(toText(suffix)) ? text.slice(0, text.length - toText(suffix).length) : text,
  ),
  split: method(['sep?', 'maxsplit?'], ([mark, most = -1], text) => split(text, toOptionalText(mark), toInteger(most))),
  rsplit: method(['sep?', 'maxsplit?'], ([given, most = -1], text) => {
    const mark = toOptionalText(given);
    return split(backwards(text), mark && backwards(mark), toInteger(most))
      .map(backwards)
      .reverse();
  }),
  splitlines: method(['keepends?'], ([keepEnds], text) => splitLines(text, truthy(keepEnds))),
  partition: partitioner('indexOf'),
  rpartition: partitioner('lastIndexOf'),
  join: method(['items'], ([items], glue) =>
    iterate(items)
      .map((item) => toText(item, 'each item to join'))
      .join(glue),
  ),
  replace: method(['old', 'new', 'count?'], ([old, replacement, count = -1], text) =>
    replace(text, toText(old), toText(replacement), toInteger(count)),
  ),
  startswith: affix('startsWith'),
  endswith: affix('endsWith'),
  find: finder('indexOf', false),
  rfind: finder('lastIndexOf', false),
  index: finder('indexOf', true),
  rindex: finder('lastIndexOf', true),
  count: searching((part, wanted) => {
    if (part === undefined) return 0;
    return wanted === '' ? textLength(part) + 1 : part.split(toText(wanted)).length - 1;
  }),
  ljust: justifier('left'),
  rjust: justifier('right'),
  center: justifier('center'),
  zfill: method(['width'], ([width], text) => {
    const sign = /^[+-]?/.exec(text)?.[0] ?? '';
    return sign + justify('right', text.slice(sign.length), toInteger(width) - sign.length, '0');
  }),
  expandtabs: method(['tabsize?'], ([size = 8], text) => expandTabs(text, toInteger(size))),
  format: method(['*args', '**kwargs'], ([args, kwargs], text) => formatBraces(text, args, kwargs)),
  format_map: method(['mapping'], ([mapping], text) => formatBraces(text, [], toDict(mapping))),
  encode: method(['encoding?', 'errors?'], ([encoding = 'utf-8', errors = 'strict'], text) =>
    encodeText(text, encoding, errors),
  ),
  maketrans: method(['from', 'to?', 'dropped?'], ([from, to, dropped = '']) => translationTable(from, to, dropped)),
  translate: method(['table'], ([table], text) => Array.from(text, (char) => translate(char, toDict(table))).join('')),
  islower: method([], (_, text) => isLower(text)),
  isupper: method([], (_, text) => isUpper(text)),
  istitle: method([], (_, text) => text.search(CASED_RUN()) !== -1 && title(text) === text),
  isspace: method([], (_, text) => text !== '' && stripEnd(text) === ''),
  isalpha: matching('\\p{L}+'),
  isalnum: matching('[\\p{L}\\p{N}]+'),
  isdecimal: matching('\\p{Nd}+'),
  isdigit: matching('[\\p{Nd}²³¹⁰⁴-⁹₀-₉①-⑨]+'),
  isnumeric: matching('\\p{N}+'),
  isascii: matching('[\\0-\\x7f]*'),
  isidentifier: matching('[\\p{XIDS}_]\\p{XIDC}*'),
  isprintable: matching('(?: |[^\\p{C}\\p{Z}])*'),
});
