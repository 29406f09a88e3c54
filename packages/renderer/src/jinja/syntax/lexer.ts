import type { Source } from '@salt-ts/core/internal';
import { LIMITS } from '../limits.js';
import { isSpace, stripEnd } from '../python/text.js';
import { unescapeString } from './literals.js';
import { syntaxError, type Token, type TokenType } from './nodes.js';
import type { Settings } from './settings.js';

type Opener = 'block' | 'variable' | 'comment' | 'line-statement' | 'line-comment';

interface Patterns {
  /** Finds the next tag. The group that matched is an index into `openers`. */
  readonly opening: RegExp;
  readonly openers: readonly Opener[];
  readonly rawStart: RegExp;
  readonly rawEnd: RegExp;
}

const DIGITS = String.raw`\d+(?:_\d+)*`;
const FLOAT = String.raw`(?<!\.)${DIGITS}(?:(?:\.${DIGITS})?e[+-]?${DIGITS}|\.${DIGITS})`;
const NUMBER = new RegExp(`${FLOAT}|0b(?:_?[01])+|0o(?:_?[0-7])+|0x(?:_?[\\da-f])+|[1-9](?:_?\\d)*|0(?:_?0)*`, 'iy');
const ASCII_NAME = /[A-Za-z_]\w*(?![\w\x80-\uffff])/y;
const OPERATOR = /\/\/|\*\*|[=!<>]=|[-+/*%~[\](){}<>=.:|,;]/y;
const LINE_END = /\s*(?:\n|$)/y;
const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };

const patternCache = new WeakMap<Settings, Patterns>();
let unicodeName: RegExp | undefined;

/** Splits a template, whose newlines are all `\n`, into tokens. Whitespace control, comments and `raw` end here. */
export function tokenize(source: Source, settings: Settings): Token[] {
  return new Lexer(source, settings).run();
}

function patternsFor(settings: Settings): Patterns {
  const known = patternCache.get(settings);
  if (known) return known;
  const quote = (text: string): string => text.replace(/[^\w\s]/g, '\\$&');
  const candidates: [Opener, string, string][] = [
    ['variable', settings.variableStart, ''],
    ['line-statement', settings.lineStatement, String.raw`(?<![^\n])[ \t\v]*`],
    ['line-comment', settings.lineComment, String.raw`(?<![^\S\n])[^\S\n]*`],
    ['comment', settings.commentStart, ''],
    ['block', settings.blockStart, ''],
  ];
  const used = candidates.filter(([, mark]) => mark).sort((a, b) => b[1].length - a[1].length);
  const [start, end] = [quote(settings.blockStart), quote(settings.blockEnd)];
  const patterns = {
    opening: new RegExp(used.map(([, mark, lead]) => `(${lead}${quote(mark)})`).join('|'), 'g'),
    openers: used.map(([opener]) => opener),
    rawStart: new RegExp(`\\s*raw\\s*(?:-${end}\\s*|${end})`, 'y'),
    rawEnd: new RegExp(`${start}([-+]?)\\s*endraw\\s*(?=[-+]?${end})`, 'g'),
  };
  patternCache.set(settings, patterns);
  return patterns;
}

class Lexer {
  readonly #tokens: Token[] = [];
  readonly #text: string;
  readonly #patterns: Patterns;
  #at = 0;

  constructor(
    readonly source: Source,
    readonly settings: Settings,
  ) {
    const { text } = source;
    this.#text = text.endsWith('\n') && !settings.keepTrailingNewline ? text.slice(0, -1) : text;
    this.#patterns = patternsFor(settings);
  }

  run(): Token[] {
    const { opening, openers } = this.#patterns;
    for (let found = this.#search(opening); found; found = this.#search(opening)) {
      const opener = openers[found.indexOf(found[0], 1) - 1] ?? 'block';
      const after = found.index + found[0].length;
      const sign = this.#text[after] === '-' || this.#text[after] === '+' ? this.#text.charAt(after) : '';
      this.#data(found.index, sign, opener !== 'variable');
      this.#at = after + sign.length;
      if (opener === 'comment') this.#comment(found.index);
      else if (opener === 'line-comment') this.#at = this.#search(/\n|$/g)?.index ?? this.#at;
      else if (opener === 'block' && this.#match(this.#patterns.rawStart)) this.#raw(found.index);
      else this.#tag(opener, found.index);
    }
    this.#data(this.#text.length, '', false);
    return this.#tokens;
  }

  #search(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#at;
    return pattern.exec(this.#text);
  }

  /** Moves past what a sticky pattern matches here. */
  #match(pattern: RegExp): boolean {
    pattern.lastIndex = this.#at;
    if (!pattern.test(this.#text)) return false;
    this.#at = pattern.lastIndex;
    return true;
  }

  #push(type: TokenType, start: number, value = this.#text.slice(start, this.#at)): Token {
    const token = { type, value, lineno: start, colno: this.#at };
    this.#tokens.push(token);
    return token;
  }

  #fail(start: number, length: number, message: string, help?: string): never {
    throw syntaxError(this.source, { lineno: start, colno: start + length }, message, help);
  }

  #withNewlines(text: string): string {
    return this.settings.newline === '\n' ? text : text.replaceAll('\n', this.settings.newline);
  }

  /** Emits the text up to `end`, trimmed as the tag that follows it asks. */
  #data(end: number, sign: string, isBlock: boolean): void {
    const start = this.#at;
    let text = this.#text.slice(start, end);
    if (sign === '-') text = stripEnd(text);
    else if (sign === '' && isBlock && this.settings.lstripBlocks) {
      const lineStart = text.lastIndexOf('\n') + 1;
      const startsLine = lineStart > 0 || start === 0 || this.#text[start - 1] === '\n';
      if (startsLine && stripEnd(text.slice(lineStart)) === '') text = text.slice(0, lineStart);
    }
    this.#at = start + text.length;
    if (text) this.#push('data', start, this.#withNewlines(text));
  }

  #skipSpace(): void {
    while (isSpace(this.#text.charCodeAt(this.#at))) this.#at += 1;
  }

  /** Moves past `mark` if it is here, with its sign and the whitespace that it swallows. */
  #close(mark: string, isBlock: boolean): boolean {
    const first = this.#text[this.#at];
    const signed = (first === '-' || (first === '+' && isBlock)) && this.#text.startsWith(mark, this.#at + 1);
    if (!signed && !this.#text.startsWith(mark, this.#at)) return false;
    this.#at += mark.length + (signed ? 1 : 0);
    if (signed && first === '-') this.#skipSpace();
    else if (!signed && isBlock && this.settings.trimBlocks && this.#text[this.#at] === '\n') this.#at += 1;
    return true;
  }

  #comment(start: number): void {
    const { commentStart, commentEnd } = this.settings;
    const end = this.#text.indexOf(commentEnd, this.#at);
    if (end === -1) {
      const help = `end it with "${commentEnd}", or put text that only looks like a comment in a raw block`;
      this.#fail(start, commentStart.length, 'this comment is never closed', help);
    }
    this.#at = end > this.#at && '-+'.includes(this.#text.charAt(end - 1)) ? end - 1 : end;
    this.#close(commentEnd, true);
  }

  #raw(start: number): void {
    const end = this.#search(this.#patterns.rawEnd);
    if (!end) this.#fail(start, this.#at - start, 'this "raw" is never closed', 'end it with "endraw"');
    this.#data(end.index, end[1] ?? '', true);
    this.#at = end.index + end[0].length;
    this.#close(this.settings.blockEnd, true);
  }

  #tag(opener: Opener, start: number): void {
    const isBlock = opener !== 'variable';
    const isLine = opener === 'line-statement';
    const mark = isBlock ? this.settings.blockEnd : this.settings.variableEnd;
    const opening = this.#push(isBlock ? 'block-start' : 'variable-start', start, '');
    const brackets: Token[] = [];
    for (;;) {
      if (isLine && brackets.length === 0 && this.#match(LINE_END)) break;
      this.#skipSpace();
      const here = this.#at;
      if (!isLine && brackets.length === 0 && this.#close(mark, isBlock)) {
        this.#tokens.push({ type: isBlock ? 'block-end' : 'variable-end', value: '', lineno: here, colno: here + 2 });
        return;
      }
      if (here >= this.#text.length) {
        const open = brackets.at(-1) ?? opening;
        const help = `end it with "${CLOSERS[open.value] ?? mark}"`;
        throw syntaxError(this.source, open, `this ${open === opening ? 'tag' : 'bracket'} is never closed`, help);
      }
      this.#word(brackets);
    }
    this.#push('block-end', this.#at, '');
  }

  #word(brackets: Token[]): void {
    const start = this.#at;
    const char = this.#text.charAt(start);
    if (char === '"' || char === "'") this.#string(char);
    else if (this.#match(ASCII_NAME)) this.#push('symbol', start);
    else if (this.#match(OPERATOR)) this.#balance(this.#push('operator', start), brackets);
    else if (this.#match(NUMBER)) this.#push('number', start);
    else if (this.#match((unicodeName ??= new RegExp('[\\p{XIDS}_]\\p{XIDC}*', 'uy')))) this.#push('symbol', start);
    else this.#fail(start, 1, `the character "${char}" has no meaning inside a tag`);
  }

  #string(quote: string): void {
    const start = this.#at;
    let end = start + 1;
    while (end < this.#text.length && this.#text[end] !== quote) end += this.#text[end] === '\\' ? 2 : 1;
    if (end >= this.#text.length) this.#fail(start, 1, 'this string is never closed');
    this.#at = end + 1;
    const value = unescapeString(this.#withNewlines(this.#text.slice(start + 1, end)), (escape) =>
      this.#fail(start, end + 1 - start, `cannot read the escape "${escape}"`, 'write "\\\\" for a backslash'),
    );
    this.#push('string', start, value);
  }

  #balance(token: Token, brackets: Token[]): void {
    const { value } = token;
    if (value === '(' || value === '[' || value === '{') {
      if (brackets.push(token) > LIMITS.nesting) throw syntaxError(this.source, token, 'brackets nest too deeply');
    } else if (value === ')' || value === ']' || value === '}') {
      const open = brackets.pop();
      if (!open) throw syntaxError(this.source, token, `this "${value}" closes nothing`);
      if (CLOSERS[open.value] === value) return;
      throw syntaxError(this.source, open, `this "${open.value}" is not closed before the next "${value}"`);
    }
  }
}
