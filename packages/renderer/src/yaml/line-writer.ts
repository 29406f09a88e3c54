import { escapeCodePoint } from '@salt-ts/core/internal';
import { LINE_BREAK, type ScalarStyle } from './scalar-style.js';

const SHORT_ESCAPES = new Map(
  Object.entries({
    '\0': '0',
    '\x07': 'a',
    '\b': 'b',
    '\t': 't',
    '\n': 'n',
    '\v': 'v',
    '\f': 'f',
    '\r': 'r',
    '\x1b': 'e',
    '"': '"',
    '\\': '\\',
    '\x85': 'N',
    '\xa0': '_',
    '\u2028': 'L',
    '\u2029': 'P',
  }),
);
const ESCAPED_IN_UNICODE = /["\\]|[^ -~\xa0-\u2027\u202a-\ud7ff\ue000-\ufefe\uff00-\ufffd]/gu;
const ESCAPED_IN_ASCII = /["\\]|[^ -~]/gu;

/** Splits text into words, runs of spaces and runs of line breaks. */
const RUNS = /[^ \n\u2028\u2029]+| +|[\n\u2028\u2029]+/g;

function escape(char: string): string {
  const short = SHORT_ESCAPES.get(char);
  if (short) return `\\${short}`;
  const long = escapeCodePoint(char.codePointAt(0) ?? 0);
  return long.slice(0, 2) + long.slice(2).toUpperCase();
}

export interface Layout {
  readonly step: number;
  /** A line breaks at the first chance after it has passed this column. */
  readonly width: number;
  readonly allowUnicode: boolean;
}

/** Lays out YAML text. Every character that it writes is one column wide and one UTF-16 unit long. */
export class LineWriter {
  text = '';
  /** Whether the last scalar keeps its trailing line breaks, so that the document needs an end marker. */
  endsOpen = false;
  private column = 0;
  /** Whether the line holds only indentation so far, counting the `-`, `?` and `:` that open a block entry. */
  private inMargin = true;
  private isSeparated = true;

  constructor(private readonly layout: Layout) {}

  get isInMargin(): boolean {
    return this.inMargin;
  }

  /** Writes text right after what came before. */
  append(text: string): void {
    this.text += text;
    this.column += text.length;
    this.inMargin = this.isSeparated = false;
  }

  /** Writes text with a space before it, unless one is there. */
  word(text: string): void {
    this.append(this.isSeparated ? text : ` ${text}`);
  }

  openBracket(bracket: string): void {
    this.word(bracket);
    this.isSeparated = true;
  }

  openEntry(indent: number, indicator: string): void {
    this.moveTo(indent);
    this.append(indicator);
    this.inMargin = true;
  }

  /** Goes to a column, on this line if its margin reaches no further. */
  moveTo(indent: number): void {
    if (!this.inMargin || this.column + (this.isSeparated ? 0 : 1) > indent) this.breakLine('\n');
    this.append(' '.repeat(indent - this.column));
    this.inMargin = this.isSeparated = true;
  }

  /** Starts a new line if this one is full, and tells whether it did. */
  wrap(indent: number): boolean {
    if (this.column <= this.layout.width) return false;
    this.moveTo(indent);
    return true;
  }

  /** A key has no `indent`, since it must stay on one line. */
  scalar(text: string, style: ScalarStyle, indent: number | undefined): void {
    this.endsOpen = false;
    if (style === '"') this.doubleQuoted(text, indent);
    else if (style === '|' || style === '>') this.block(text, style, indent ?? 0);
    else {
      const quote = style === "'" ? style : '';
      this.word(quote);
      this.folded(quote ? text.replaceAll("'", "''") : text, indent);
      this.append(quote);
    }
  }

  private breakLine(breaks: string): void {
    this.text += breaks;
    this.column = 0;
    this.inMargin = this.isSeparated = true;
  }

  private folded(text: string, indent: number | undefined): void {
    if (indent === undefined || (this.column + text.length <= this.layout.width && !LINE_BREAK.test(text))) {
      return this.append(text);
    }
    for (const { 0: run, index } of text.matchAll(RUNS)) {
      if (LINE_BREAK.test(run)) {
        this.breakLine(run.startsWith('\n') ? `\n${run}` : run);
        this.moveTo(indent);
      } else if (run !== ' ' || index === 0 || index === text.length - 1 || !this.wrap(indent)) this.append(run);
    }
  }

  private doubleQuoted(text: string, indent: number | undefined): void {
    const escaped = text.replace(this.layout.allowUnicode ? ESCAPED_IN_UNICODE : ESCAPED_IN_ASCII, escape);
    this.word('"');
    for (const { 0: run, index } of escaped.matchAll(RUNS)) {
      const mayBreak = run.startsWith(' ') && indent !== undefined && index > 0 && index < escaped.length - 1;
      if (!mayBreak || !this.wrap(indent)) this.append(run);
      // The line break stands for the first space, and the backslash keeps the others from being indentation.
      else if (run.length > 1) this.append(`\\${run.slice(1)}`);
    }
    this.append('"');
  }

  private block(text: string, style: '|' | '>', indent: number): void {
    const keeps = /(?:^|[\n\u2028\u2029])[\n\u2028\u2029]$/.test(text);
    const chomping = keeps ? '+' : LINE_BREAK.test(text.slice(-1)) ? '' : '-';
    this.word(style + (/^[ \n\u2028\u2029]/.test(text) ? this.layout.step : '') + chomping);
    this.breakLine('\n');
    let isFoldable = false;
    for (const { 0: run, index } of text.matchAll(RUNS)) {
      if (LINE_BREAK.test(run)) {
        const next = text[index + run.length] ?? ' ';
        this.breakLine(isFoldable && run.startsWith('\n') && next !== ' ' ? `\n${run}` : run);
      } else if (this.column === 0) {
        isFoldable = style === '>' && !run.startsWith(' ');
        this.moveTo(indent);
        this.append(run);
      } else if (isFoldable && run.startsWith(' ') && !LINE_BREAK.test(text.charAt(index + run.length))) {
        this.append(run.slice(1));
        if (!this.wrap(indent)) this.append(' ');
      } else this.append(run);
    }
    this.endsOpen = keeps;
  }
}
