import { SaltError, wrapText } from '@salt-ts/core/internal';
import type { Args } from '../params.js';
import type specs from '../specs/data/slsutil.js';

// These end up in managed files. Any other wording would rewrite the files, and restart their services, on a move from Salt.
const TITLE = 'THIS FILE IS MANAGED BY SALT - DO NOT EDIT';
const TEXT =
  'The contents of this file are managed by Salt. Any changes to this file may be overwritten automatically and without warning.';

export function drawBanner(args: Args<typeof specs.banner.params>): string {
  const { width, commentchar, title = TITLE, text = TEXT } = args;
  const [left, right] = [commentchar.trimEnd(), commentchar.trim()];
  const inner = width - left.length - right.length - 2;
  if (inner <= 0) throw new SaltError('invalid-argument', `a width of ${width} leaves no room for the banner's text`);
  const rule = commentchar + args.borderchar.slice(0, 1).repeat(inner + 2) + right;
  const blank = commentchar + ' '.repeat(Math.max(0, width - 2 * commentchar.length)) + commentchar;
  const paragraph = (words: string, indentFor: (spare: number) => number): string[] =>
    wrapText(words.replace(/[\t-\r]/g, ' '), inner).map((line) => {
      const spare = inner - Array.from(line).length;
      return `${left} ${' '.repeat(indentFor(spare))}${line}${' '.repeat(spare - indentFor(spare))} ${right}`;
    });
  // Python puts an odd space on the left only when the width is odd.
  const heading = paragraph(title, (spare) => Math.floor((spare + (inner % 2)) / 2));
  const lines = [args.blockstart, rule, blank, ...heading, blank, ...paragraph(text, () => 0), rule, args.blockend];
  return lines.filter((line) => line !== undefined).join('\n') + (args.newline ? '\n' : '');
}
