import { repr, str, Tuple, typeName, type Value } from '@salt-ts/core/internal';
import { compareText, sortedEntries } from './key-order.js';

const WIDTH = 80;

/** Python's `pprint.pformat`: a value's repr with dict keys sorted, broken where a line would pass 80 columns. */
export function dumpPython(value: Value, indent = 1): string {
  /** `after` is how many closing characters will follow on the last line. */
  function layOut(item: Value, column: number, after: number): string {
    const flat = flatRepr(item);
    if (width(flat) <= WIDTH - column - after) return flat;
    if (typeof item === 'string') return splitText(item, column, after);
    if (!Array.isArray(item) && !(item instanceof Map)) return flat;
    const [open, close] = brackets(item);
    const inner = column + indent;
    const members: [string, Value][] = Array.isArray(item)
      ? item.map((member) => ['', member])
      : entries(item).map(([key, member]) => [`${flatRepr(key)}: `, member]);
    const parts = members.map(
      ([label, member], at) =>
        label + layOut(member, inner + width(label), at === members.length - 1 ? after + close.length : 1),
    );
    return open.padEnd(indent) + parts.join(`,\n${' '.repeat(inner)}`) + close;
  }
  if (typeof value !== 'string' || width(repr(value)) <= WIDTH) return layOut(value, 0, 0);
  const lines = splitText(value, 1, 1);
  return lines.includes('\n') ? `(${lines})` : lines;
}

function width(text: string): number {
  return text.replace(/[\udc00-\udfff]/g, '').length;
}

function brackets(collection: Value): [string, string] {
  if (collection instanceof Tuple) return ['(', collection.length === 1 ? ',)' : ')'];
  return Array.isArray(collection) ? ['[', ']'] : ['{', '}'];
}

function entries(dict: Map<Value, Value>): [Value, Value][] {
  const byType = (a: Value, b: Value): number =>
    compareText(typeName(a), typeName(b)) ||
    (typeof a === 'number' && typeof b === 'number' ? a - b : compareText(str(a), str(b)));
  return sortedEntries(dict) ?? [...dict].sort(([a], [b]) => byType(a, b));
}

function flatRepr(value: Value): string {
  if (!Array.isArray(value) && !(value instanceof Map)) return repr(value);
  const parts = Array.isArray(value)
    ? value.map(flatRepr)
    : entries(value).map((entry) => entry.map(flatRepr).join(': '));
  const [open, close] = brackets(value);
  return open + parts.join(', ') + close;
}

/** Adjacent string literals: one for each line of the text, and more where a line is too long. */
function splitText(text: string, column: number, after: number): string {
  const literals: string[] = [];
  const lines = text.split(/(?<=[\n\v\f\x1c-\x1e\x85\u2028\u2029]|\r(?!\n))/);
  for (const [lineIndex, line] of lines.entries()) {
    const words = line.split(/(?<=\s)(?=\S)/);
    let literal = '';
    for (const [wordIndex, word] of words.entries()) {
      const isLast = lineIndex === lines.length - 1 && wordIndex === words.length - 1;
      if (literal && width(repr(literal + word)) > WIDTH - column - (isLast ? after : 0)) {
        literals.push(repr(literal));
        literal = '';
      }
      literal += word;
    }
    literals.push(repr(literal));
  }
  return literals.join(`\n${' '.repeat(column)}`);
}
