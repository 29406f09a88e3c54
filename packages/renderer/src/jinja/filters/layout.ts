import { truthy } from '@salt-ts/core/internal';
import { dumpPython } from '../../yaml/index.js';
import { toInteger, toText, valueError } from '../python/arguments.js';
import { splitLines, textLength, textSlice } from '../python/text.js';
import { filter, type FilterTable } from '../signature.js';

const SPACES = /([\t-\r ]+)/;
/** A word may break after a hyphen that has letters on both sides, and around a dash of two or more. */
const HYPHEN_BREAK =
  /(?<=[\p{L}_]{2}-|[\p{L}_]-[\p{L}_]-)(?=[\p{L}_]-?[\p{L}_])|(?<=[\p{L}\d_!"'&.,?])(?=--+[\p{L}\d_])|(?<=[\p{L}\d_!"'&.,?]--+)(?=[\p{L}\d_])/u;

function wrap(paragraph: string, width: number, breakWords: boolean, breakHyphens: boolean): string[] {
  const pieces = paragraph.split(SPACES).flatMap((piece) => (breakHyphens ? piece.split(HYPHEN_BREAK) : piece));
  const waiting = pieces.filter(Boolean).reverse();
  const lines: string[] = [];
  while (waiting.length > 0) {
    if (lines.length > 0 && waiting.at(-1)?.trim() === '') waiting.pop();
    const line: string[] = [];
    let room = width;
    for (let next = waiting.at(-1); next !== undefined && textLength(next) <= room; next = waiting.at(-1)) {
      line.push(next);
      room -= textLength(next);
      waiting.pop();
    }
    const long = waiting.at(-1) ?? '';
    if (textLength(long) > width && (breakWords || line.length === 0)) {
      const fits = breakWords ? textSlice(long, 0, room) : long;
      const head = (breakWords && breakHyphens ? /^.*[^-].*-/.exec(fits)?.[0] : undefined) ?? fits;
      line.push(head);
      waiting.pop();
      if (head !== long) waiting.push(long.slice(head.length));
    }
    if (line.at(-1)?.trim() === '') line.pop();
    if (line.length > 0) lines.push(line.join(''));
  }
  return lines;
}

export default {
  pprint: filter(['value'], ([value]) => dumpPython(value)),
  wordwrap: filter(
    ['s', 'width?', 'break_long_words?', 'wrapstring?', 'break_on_hyphens?'],
    ([value, given = 79, breakWords = true, glue, breakHyphens = true]) => {
      const width = toInteger(given, 'the width');
      if (width < 1) throw valueError('the width must be at least 1');
      const newline = toText(glue ?? '\n');
      return splitLines(toText(value, 'what is wrapped'))
        .map((paragraph) => wrap(paragraph, width, truthy(breakWords), truthy(breakHyphens)).join(newline))
        .join(newline);
    },
  ),
} satisfies FilterTable;
