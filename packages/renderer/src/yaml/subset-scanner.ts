import type { Value } from '@salt-ts/core/internal';
import { resolvePlain } from './scalars.js';

export const TAB = 0x09;
export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const HASH = 0x23;
export const COLON = 0x3a;

/** Thrown where the text leaves the subset, or is wrong. The full parser then decides. */
export class Declined {
  constructor(readonly offset: number) {}
}

export function attempt<T>(read: () => T): T | Declined {
  try {
    return read();
  } catch (error) {
    if (error instanceof Declined) return error;
    throw error;
  }
}

const INDICATORS = '?:,[]{}#&*!|>\'"%@`';
const ESCAPES = new Map(
  Object.entries({
    '0': '\0',
    a: '\x07',
    b: '\b',
    t: '\t',
    '\t': '\t',
    n: '\n',
    v: '\v',
    f: '\f',
    r: '\r',
    e: '\x1b',
    ' ': ' ',
    '"': '"',
    '/': '/',
    '\\': '\\',
    N: '\x85',
    _: '\xa0',
    L: '\u2028',
    P: '\u2029',
  }),
);
const QUOTED_SPECIALS = {
  "'": /''|[ \t\n\u2028\u2029]+/g,
  '"': /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|\n[ \t\n\u2028\u2029]*|.)|[ \t\n\u2028\u2029]+/g,
};
const NEEDS_UNQUOTING = { "'": /['\n\u2028\u2029]/, '"': /[\\\n\u2028\u2029]/ };
const BLOCK_HEADER = /^([|>])(?:([-+]?)([1-9]?)|([1-9])([-+]))[ \t]*(?:#.*)?$/;

function isFlowIndicator(code: number): boolean {
  return code === 0x2c || code === 0x5b || code === 0x5d || code === 0x7b || code === 0x7d;
}

/** One line break inside a scalar reads as a space, and each further one as a newline. */
function fold(breaks: number): string {
  return breaks === 1 ? ' ' : '\n'.repeat(breaks - 1);
}

/** Reads the scalars of a text whose only line break is `\n`. */
export class SubsetScanner {
  protected pos = 0;

  constructor(protected readonly text: string) {}

  /** The value of a text that is one quoted or block scalar. The full reader takes its own from here too. */
  static scalar(text: string, parentIndent: number): string | Declined {
    const scanner = new SubsetScanner(text);
    const mark = text[0];
    return attempt(() => (mark === '"' || mark === "'" ? scanner.quoted(mark) : scanner.blockScalar(parentIndent)));
  }

  protected decline(): never {
    throw new Declined(this.pos);
  }

  protected isBlank(at: number): boolean {
    const code = this.text.charCodeAt(at);
    return code === SPACE || code === NEWLINE || code === TAB || at >= this.text.length;
  }

  protected isDocumentMarker(lineStart: number): boolean {
    const { text } = this;
    return (text.startsWith('---', lineStart) || text.startsWith('...', lineStart)) && this.isBlank(lineStart + 3);
  }

  protected lineEnd(from: number): number {
    const end = this.text.indexOf('\n', from);
    return end === -1 ? this.text.length : end;
  }

  /** Passes spaces and tabs, and gives the code of what follows. */
  protected skipBlanks(): number {
    let code = this.text.charCodeAt(this.pos);
    while (code === SPACE || code === TAB) code = this.text.charCodeAt(++this.pos);
    return code;
  }

  protected resolve(plain: string): Value {
    const value = resolvePlain(plain);
    return value === undefined ? this.decline() : value;
  }

  /** The first line of an unquoted scalar. */
  protected plainStart(inFlow: boolean): string {
    const first = this.text.charAt(this.pos);
    const isWord = first === '-' || (!inFlow && (first === '?' || first === ':'));
    if (isWord ? this.isBlank(this.pos + 1) : INDICATORS.includes(first)) this.decline();
    return this.plainLine(inFlow);
  }

  private plainLine(inFlow: boolean): string {
    const { text, pos: start } = this;
    let end = start;
    for (let at = start; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === SPACE || code === TAB) continue;
      if (code === NEWLINE || (code === HASH && end < at) || (inFlow && isFlowIndicator(code))) break;
      if (code === COLON) {
        if (this.isBlank(at + 1)) break;
        if (inFlow && (isFlowIndicator(text.charCodeAt(at + 1)) || text[at + 1] === '?')) this.decline();
      }
      end = at + 1;
    }
    this.pos = end;
    return text.slice(start, end);
  }

  /** Adds the lines that continue an unquoted scalar: those indented further than `parentIndent`. */
  protected plainRest(firstLine: string, parentIndent: number, inFlow: boolean): string {
    const { text } = this;
    let plain = firstLine;
    while (this.skipBlanks() === NEWLINE) {
      let at = this.pos;
      let lineStart = 0;
      let breaks = 0;
      for (let code = NEWLINE; code === NEWLINE || code === SPACE; code = text.charCodeAt(++at)) {
        if (code === SPACE) continue;
        lineStart = at + 1;
        breaks += 1;
      }
      const code = text.charCodeAt(at);
      if (code === TAB) this.decline();
      if (at >= text.length || code === HASH || at - lineStart <= parentIndent) break;
      if (this.isDocumentMarker(lineStart) || (inFlow && isFlowIndicator(code))) break;
      this.pos = at;
      plain += fold(breaks) + (this.plainLine(inFlow) || this.decline());
    }
    return plain;
  }

  protected quoted(mark: '"' | "'"): string {
    const end = this.closingQuote(mark);
    const body = this.text.slice(this.pos + 1, end);
    const isSimple = !NEEDS_UNQUOTING[mark].test(body);
    if (!isSimple && /\n(?:---|\.\.\.)\s/.test(body)) this.decline();
    const value = isSimple ? body : body.replace(QUOTED_SPECIALS[mark], (special) => this.unquote(special));
    this.pos = end + 1;
    return value;
  }

  private closingQuote(mark: string): number {
    const { text } = this;
    for (let at = text.indexOf(mark, this.pos + 1); at !== -1; at = text.indexOf(mark, at + 1)) {
      if (mark === "'") {
        if (text[at + 1] !== "'") return at;
        at += 1;
      } else {
        let backslashes = 0;
        while (text[at - 1 - backslashes] === '\\') backslashes += 1;
        if (backslashes % 2 === 0) return at;
      }
    }
    return this.decline();
  }

  private unquote(special: string): string {
    if (special === "''") return "'";
    if (special[0] !== '\\') {
      const breaks = special.replace(/[ \t]/g, '');
      return breaks === '\n' ? ' ' : breaks.replace(/^\n/, '') || special;
    }
    if (special[1] === '\n') return special.slice(2).replace(/[ \t]/g, '');
    if (special.length === 2) return ESCAPES.get(special.charAt(1)) ?? this.decline();
    const code = Number.parseInt(special.slice(2), 16);
    return code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff) ? this.decline() : String.fromCodePoint(code);
  }

  /** A `|` or `>` scalar. Stops at the start of the first line that is not part of it. */
  protected blockScalar(parentIndent: number): string {
    const { text } = this;
    const headerEnd = this.lineEnd(this.pos);
    const header = BLOCK_HEADER.exec(text.slice(this.pos, headerEnd)) ?? this.decline();
    const [style, chomping, stated] = [header[1], header[2] ?? header[5], header[3] ?? header[4]];
    let indent = stated ? Math.max(parentIndent, 0) + Number(stated) : undefined;
    let least = Math.max(parentIndent + 1, 1);
    let [value, breaks, hasText, lastIsFoldable] = ['', 0, false, false];
    for (this.pos = Math.min(headerEnd + 1, text.length); this.pos < text.length;) {
      let at = this.pos;
      while (text.charCodeAt(at) === SPACE && at - this.pos !== indent) at += 1;
      const [code, column] = [text.charCodeAt(at), at - this.pos];
      if (code === TAB && column !== indent) this.decline();
      if (code === NEWLINE) {
        least = Math.max(least, column);
        breaks += 1;
        this.pos = at + 1;
        continue;
      }
      indent ??= Math.max(least, column);
      if (column < indent || at === text.length) break;
      const isFoldable = style === '>' && code !== SPACE && code !== TAB;
      const end = this.lineEnd(at);
      value += (isFoldable && lastIsFoldable ? fold(breaks) : '\n'.repeat(breaks)) + text.slice(at, end);
      [breaks, hasText, lastIsFoldable] = [end < text.length ? 1 : 0, true, isFoldable];
      this.pos = Math.min(end + 1, text.length);
    }
    if (chomping === '+') return value + '\n'.repeat(breaks);
    return chomping === '' && hasText && breaks > 0 ? `${value}\n` : value;
  }
}
