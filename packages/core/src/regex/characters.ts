import type { Scanner } from './scanner.js';

/** How the characters at one place in a pattern are to be read. */
export interface CharacterMode {
  /** Python's ASCII flag. */
  readonly ascii: boolean;
  /** Whether `\w` and `\d` need Unicode's tables, which take a while to compile. */
  readonly wide: boolean;
  /** Whether to spell out both cases, where JavaScript's `i` flag cannot be used. */
  readonly fold: boolean;
}

const WIDE_WORD = String.raw`\p{L}\p{N}_`;
const SPACE = String.raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
const NOT_SPACE = String.raw`\x00-\x08\x0e-\x1b!-\x84\x86-\x9f\xa1-\u167f\u1681-\u1fff\u200b-\u2027\u202a-\u202e\u2030-\u205e\u2060-\u2fff\u3001-\u{10ffff}`;
const LAST_CASED_LETTER = 0x1e943;

/** One literal character. */
export function literal(code: number, mode: CharacterMode): string {
  const others = otherCases(code, code, mode);
  return others === '' ? spell(code) : `[${spell(code)}${others}]`;
}

/** `\d`, `\s`, `\w` or one of their capitals, by its letter. */
export function shorthand(letter: string, mode: CharacterMode): string {
  return letter === 'W' && mode.wide ? `[^${WIDE_WORD}]` : `[${shorthandMembers(letter, mode)}]`;
}

export function wordBoundary(negated: boolean, { wide }: CharacterMode): string {
  const word = `[${WIDE_WORD}]`;
  const boundary = wide ? `(?:(?<=${word})(?!${word})|(?<!${word})(?=${word}))` : '\\b';
  // Python finds no `\B` in an empty text.
  return negated ? `(?!${boundary}|^$)` : boundary;
}

/** Reads the escape after a backslash as a code point. */
export function readEscapedCharacter(scanner: Scanner, octal?: RegExp): number {
  const start = scanner.at - 1;
  const simple = scanner.takeSimpleEscape(octal);
  if (simple !== undefined) return simple;
  const hex = scanner.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}/y);
  if (hex) return parseInt(hex[0].slice(1), 16);
  const char = scanner.next();
  if (char === 'N') scanner.fail('\\N{name} is not supported, so write the character itself', start);
  if (/[a-zA-Z\d]/.test(char)) scanner.fail(`\\${char} is not a valid escape`, start);
  return char.codePointAt(0) ?? 0;
}

/** Reads a set whose `[` has been taken. */
export function readSet(scanner: Scanner, mode: CharacterMode): string {
  const start = scanner.at - 1;
  const negated = scanner.eat('^');
  const readMember = (): number | string => {
    if (scanner.done) scanner.fail('this [ is never closed', start);
    if (!scanner.eat('\\')) return scanner.next().codePointAt(0) ?? 0;
    return scanner.take(/[dsw]/iy)?.[0] ?? readEscapedCharacter(scanner, /[0-7]{1,3}/y);
  };
  let members = '';
  let hasNonWord = false;
  do {
    const at = scanner.at;
    const low = readMember();
    if (scanner.take(/-(?!\])/y)) {
      const high = readMember();
      if (typeof low === 'string' || typeof high === 'string' || high < low)
        scanner.fail('this range is not valid', at);
      members += `${spell(low)}-${spell(high)}${otherCases(low, high, mode)}`;
    } else if (typeof low === 'number') members += spell(low) + otherCases(low, low, mode);
    else if (low === 'W' && mode.wide) hasNonWord = true;
    else members += shorthandMembers(low, mode);
  } while (!scanner.eat(']'));
  // A JavaScript set cannot hold the complement of a union.
  if (hasNonWord) return `(?:(?${negated ? '!' : '='}[${members}]|[^${WIDE_WORD}])[^])`;
  return `[${negated ? '^' : ''}${members}]`;
}

function shorthandMembers(letter: string, { ascii, wide }: CharacterMode): string {
  if (letter === 's') return ascii ? '\\t-\\r ' : SPACE;
  if (letter === 'S') return ascii ? '\\x00-\\x08\\x0e-\\x1f!-\\u{10ffff}' : NOT_SPACE;
  if (!wide) return `\\${letter}`;
  return letter === 'w' ? WIDE_WORD : letter === 'd' ? '\\p{Nd}' : '\\P{Nd}';
}

function spell(code: number): string {
  const char = String.fromCodePoint(code);
  return /\w/.test(char) ? char : `\\u{${code.toString(16)}}`;
}

function otherCases(low: number, high: number, { ascii, fold }: CharacterMode): string {
  if (!fold) return '';
  let found = '';
  for (let code = low; code <= Math.min(high, ascii ? 0x7f : LAST_CASED_LETTER); code++) {
    const char = String.fromCodePoint(code);
    for (const other of [char.toLowerCase(), char.toUpperCase()]) {
      if (other !== char && other.length === char.length) found += other;
    }
  }
  return found;
}
