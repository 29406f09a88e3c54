import { float, numeric, str, truthy, tuple, type Value } from '@salt-ts/core/internal';
import { after } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { checkTextLength } from '../limits.js';
import { Undefined } from '../objects/undefined.js';
import { attributeOf, lengthOf } from '../python/access.js';
import { isIntegral, refuse, toInteger, toNumber, toOptionalText, toText, valueError } from '../python/arguments.js';
import { arithmetic, signed } from '../python/arithmetic.js';
import { isNegative } from '../python/format-number.js';
import { formatPercent } from '../python/format-percent.js';
import { parseFloatText, parseIntText, round, truncate } from '../python/numbers.js';
import { justify, replace } from '../python/string-methods.js';
import { capitalize, escapeHtml, splitLines, strip, textSlice } from '../python/text.js';
import { methodOf, type Native, tableOf } from '../signature.js';

const filter = methodOf<Rendering>();

function onText(change: (text: string) => Value): Native<Rendering> {
  return filter(['s'], ([value]) => change(str(value)));
}

const withDefault = filter(['value', 'default_value?', 'boolean?'], ([value, fallback = '', boolean]) =>
  value instanceof Undefined || (truthy(boolean) && !truthy(value)) ? fallback : value,
);

function indent(text: string, width: Value, first: boolean, blank: boolean): string {
  const margin = typeof width === 'string' ? width : str(arithmetic('*', ' ', toInteger(width, 'the width')));
  const lines = splitLines(`${text}\n`);
  checkTextLength(lines.length * margin.length);
  return lines.map((line, index) => ((index === 0 ? first : blank || line !== '') ? margin + line : line)).join('\n');
}

function shorten(value: Value, length: number, killWords: boolean, end: string, leeway: number): Value {
  if (length < end.length || leeway < 0) throw valueError('truncate needs room for its ending, and no negative leeway');
  if (lengthOf(value) <= length + leeway) return value;
  const kept = textSlice(toText(value, 'what is truncated'), 0, length - lengthOf(end));
  return (killWords || !kept.includes(' ') ? kept : kept.slice(0, kept.lastIndexOf(' '))) + end;
}

function floatOf(value: Value): number | undefined {
  if (value instanceof Undefined) value.fail();
  const number = typeof value === 'string' ? parseFloatText(value) : numeric(value);
  return number === undefined ? undefined : Number(number);
}

function intOf(value: Value, base: number): Value | undefined {
  if (isIntegral(value)) return numeric(value);
  const exact = typeof value === 'string' ? parseIntText(value, base) : undefined;
  if (exact !== undefined) return exact;
  const number = floatOf(value);
  if (number === undefined || Number.isNaN(number)) return undefined;
  return typeof value === 'string' && !Number.isFinite(number) ? undefined : truncate(number);
}

function roundWith(value: Value, places: Value, method: Value): Value {
  if (method === 'common')
    return places === null ? truncate(toNumber(round(value, 0))) : round(value, toInteger(places));
  if (method !== 'ceil' && method !== 'floor') throw valueError('the method of round is "common", "ceil" or "floor"');
  const factor = arithmetic('**', 10, places);
  return arithmetic('/', truncate(Math[method](toNumber(arithmetic('*', value, factor)))), factor);
}

export const SCALAR_FILTERS = tableOf<Native<Rendering>>({
  default: withDefault,
  d: withDefault,
  string: onText((text) => text),
  safe: onText((text) => text),
  e: onText(escapeHtml),
  escape: onText(escapeHtml),
  forceescape: onText(escapeHtml),
  lower: onText((text) => text.toLowerCase()),
  upper: onText((text) => text.toUpperCase()),
  capitalize: onText(capitalize),
  title: onText((text) =>
    text.replace(
      /([^-\s({[<])([^-\s({[<]*)/gu,
      (_, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase(),
    ),
  ),
  wordcount: onText((text) => text.match(/[\p{L}\p{N}_]+/gu)?.length ?? 0),
  trim: filter(['value', 'chars?'], ([value, chars]) => strip(str(value), toOptionalText(chars))),
  center: filter(['value', 'width?'], ([value, width = 80]) => justify('center', str(value), toInteger(width))),
  replace: filter(['s', 'old', 'new', 'count?'], ([value, old, replacement, count]) =>
    replace(str(value), str(old), str(replacement), toInteger(count ?? -1)),
  ),
  indent: filter(['s', 'width?', 'first?', 'blank?'], ([value, width = 4, first, blank]) =>
    indent(toText(value, 'what is indented'), width, truthy(first), truthy(blank)),
  ),
  truncate: filter(
    ['s', 'length?', 'killwords?', 'end?', 'leeway?'],
    ([value, length = 255, kill, end = '...', leeway]) =>
      shorten(value, toInteger(length), truthy(kill), toText(end), toInteger(leeway ?? 5)),
  ),
  format: filter(['value', '*args', '**kwargs'], ([value, args, kwargs]) => {
    if (args.length > 0 && kwargs.size > 0) throw valueError('format takes positional arguments or keywords, not both');
    return formatPercent(str(value), kwargs.size > 0 ? kwargs : tuple(args));
  }),
  int: filter(
    ['value', 'default?', 'base?'],
    ([value, fallback = 0, base = 10]) => intOf(value, toInteger(base)) ?? fallback,
  ),
  float: filter(['value', 'default?'], ([value, fallback = float(0)]) => {
    const number = floatOf(value);
    return number === undefined ? fallback : float(number);
  }),
  abs: filter(['x'], ([value]) =>
    signed(isNegative(numeric(value) ?? refuse(value, 'the value', 'a number')) ? '-' : '+', value),
  ),
  round: filter(['value', 'precision?', 'method?'], ([value, places = 0, method = 'common']) =>
    roundWith(value, places, method),
  ),
  attr: filter(['obj', 'name'], ([value, name], rendering) =>
    after(attributeOf(value, str(name)), (found) =>
      found === undefined
        ? rendering.missing(() => ({ message: `this value has no attribute "${str(name)}"` }))
        : found,
    ),
  ),
});
