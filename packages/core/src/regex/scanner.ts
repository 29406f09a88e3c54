import { SaltError } from '../diagnostics.js';

const CONTROL_ESCAPES: Readonly<Record<string, number>> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** A cursor over a pattern or a replacement template, whose errors give the position. */
export class Scanner {
  at = 0;

  constructor(
    readonly text: string,
    private readonly kind: 'regular expression' | 'replacement',
  ) {}

  get done(): boolean {
    return this.at >= this.text.length;
  }

  /** Takes the next code point. */
  next(): string {
    const code = this.text.codePointAt(this.at);
    if (code === undefined) this.fail('it ends too soon');
    const char = String.fromCodePoint(code);
    this.at += char.length;
    return char;
  }

  /** Takes `word` if it comes next. */
  eat(word: string): boolean {
    const found = this.text.startsWith(word, this.at);
    if (found) this.at += word.length;
    return found;
  }

  /** Takes what a sticky regex matches here. */
  take(sticky: RegExp): RegExpExecArray | null {
    sticky.lastIndex = this.at;
    const found = sticky.exec(this.text);
    if (found) this.at += found[0].length;
    return found;
  }

  /** After a backslash, takes an octal or control escape, which patterns and templates spell alike. */
  takeSimpleEscape(octal: RegExp = /0[0-7]{0,2}|[0-7]{3}/y): number | undefined {
    const digits = this.take(octal)?.[0];
    if (digits === undefined) return CONTROL_ESCAPES[this.take(/[abtnvfr]/y)?.[0] ?? ''];
    const code = parseInt(digits, 8);
    return code > 0o377 ? this.fail(`the octal escape \\${digits} is above \\377`) : code;
  }

  fail(problem: string, at = this.at): never {
    const shown = this.text.length > 200 ? `${this.text.slice(0, 200)}...` : this.text;
    throw new SaltError('bad-regex', `bad ${this.kind} "${shown}": ${problem} at position ${at}`);
  }
}
