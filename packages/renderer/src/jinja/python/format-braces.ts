import { type Dict, numeric, repr, str, typeName, type Value } from '@salt-ts/core/internal';
import { checkTextLength } from '../limits.js';
import { Undefined } from '../objects/undefined.js';
import { attributeOf, itemOf } from './access.js';
import { isIntegral, valueError } from './arguments.js';
import { floatDigits, integerDigits, isNegative } from './format-number.js';
import { asciiRepr } from './format-percent.js';
import { textLength, textSlice } from './text.js';

const PIECE = /\{\{|\}\}|\{((?:[^{}]|\{[^{}]*\})*)\}|[{}]/g;
const FIELD = /^([^.[!:]*)((?:\.[^.[!:]+|\[[^\]]+\])*)(?:!([rsa]))?(?::([^]*))?$/;
const SPEC = /^(?:([^])?([<>=^]))?([-+ ])?(#)?(0)?(\d*)([,_])?(?:\.(\d+))?([a-zA-Z%]?)$/u;

/** Python's `template.format(*args, **kwargs)`. */
export function formatBraces(template: string, args: readonly Value[], kwargs: Dict): string {
  let automatic = 0;
  let numbered = false;
  const argument = (name: string): Value => {
    const isIndex = /^\d+$/.test(name);
    numbered ||= isIndex;
    const value = name === '' ? args[automatic++] : isIndex ? args[Number(name)] : kwargs.get(name);
    if (numbered && automatic > 0) throw valueError('a format cannot mix "{}" with numbered fields');
    if (value === undefined) throw valueError(`format() was given no value for "{${name}}"`);
    return value;
  };
  const expand = (text: string): string =>
    text.replace(PIECE, (whole, field: string | undefined) => {
      if (whole === '{{' || whole === '}}') return whole.charAt(0);
      const parts = field === undefined ? null : FIELD.exec(field);
      if (!parts) throw valueError(`cannot read "${whole}" in this format`, 'write "{{" and "}}" for braces');
      const [, name = '', path = '', conversion, spec = ''] = parts;
      const value = follow(argument(name), path);
      const convert = conversion === 'r' ? repr : conversion === 'a' ? asciiRepr : str;
      return formatValue(conversion ? convert(value) : value, expand(spec));
    });
  return expand(template);
}

/** Follows the `.name` and `[key]` parts of a field. */
function follow(start: Value, path: string): Value {
  let value = start;
  for (const [step, name, index = ''] of path.matchAll(/\.([^.[]+)|\[([^\]]+)\]/g)) {
    let found = name === undefined ? undefined : attributeOf(value, name);
    if (found === undefined) found = itemOf(value, name ?? (/^\d+$/.test(index) ? Number(index) : index));
    if (found instanceof Promise) void found.catch(() => undefined);
    if (found === undefined || found instanceof Promise) {
      throw valueError(`the format asks for "${step}", which this ${typeName(value)} lacks`);
    }
    value = found;
  }
  return value;
}

function formatValue(value: Value, spec: string): string {
  if (spec === '') return str(value);
  if (value instanceof Undefined) value.fail();
  const refuse = (): never => {
    throw valueError(`the format "${spec}" does not suit a value of type ${typeName(value)}`);
  };
  const [, given, side, sign, alternate, zero, wide, grouping, places, type = ''] = SPEC.exec(spec) ?? refuse();
  const fill = given ?? (zero ? '0' : ' ');
  const width = Number(wide);
  const precision = places === undefined ? undefined : Number(places);
  checkTextLength(width);
  if (typeof value === 'string') {
    if (sign || alternate || grouping || side === '=' || !/^s?$/.test(type)) refuse();
    return align('', textSlice(value, 0, precision), fill, side ?? '<', width);
  }

  const number = numeric(value) ?? refuse();
  let lead = isNegative(number) ? '-' : sign === '-' ? '' : (sign ?? '');
  let body: string;
  if (isIntegral(value) && /^[bcdnoxX]?$/.test(type)) {
    const { prefix, digits } = integerDigits(number, type);
    if (precision !== undefined || (grouping === ',' && prefix) || (type === 'c' && (sign || grouping))) refuse();
    if (alternate) lead += prefix;
    body = type === 'c' ? String.fromCodePoint(Number(number)) : digits;
  } else if (type === '%') body = `${floatDigits(Number(number) * 100, 'f', precision, Boolean(alternate))}%`;
  else if (/^[eEfFgGn]?$/.test(type)) body = floatDigits(Number(number), type, precision, Boolean(alternate));
  else return refuse();
  const position = side ?? (zero ? '=' : '>');
  if (grouping)
    body = group(body, grouping, /[boxX]/.test(type), position === '=' && fill === '0' ? width - lead.length : 0);
  return align(lead, body, fill, position, width);
}

/** Puts `mark` between groups of digits, and adds leading zeros, grouped too, until the text has `width`. */
function group(body: string, mark: string, inFours: boolean, width: number): string {
  const size = inFours ? 4 : 3;
  const whole = inFours ? body : (/^\d*/.exec(body)?.[0] ?? '');
  if (whole === '') return body;
  const rest = body.slice(whole.length);
  const room = width - rest.length;
  const digits = whole.padStart(room - Math.floor((room - 1) / (size + 1)), '0');
  const groups: string[] = [];
  for (let end = digits.length; end > 0; end -= size) groups.push(digits.slice(Math.max(0, end - size), end));
  return groups.reverse().join(mark) + rest;
}

function align(lead: string, body: string, fill: string, side: string, width: number): string {
  const room = Math.max(0, width - lead.length - textLength(body));
  if (side === '=') return lead + fill.repeat(room) + body;
  const before = side === '<' ? 0 : side === '>' ? room : room >> 1;
  return fill.repeat(before) + lead + body + fill.repeat(room - before);
}
