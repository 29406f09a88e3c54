import { type CharacterMode, literal, readEscapedCharacter, readSet, shorthand, wordBoundary } from './characters.js';
import { RegexFlag, regexFlagNamed } from './flags.js';
import { Scanner } from './scanner.js';

const MAX_DEPTH = 200;
const QUANTIFIER = /[*+?]|\{(?:\d+|\d*,\d*)\}/y;
const GROUP_NAME = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;

/** A Python pattern in JavaScript's syntax. Python's group 1 is the group named `g1`. */
export interface Translation {
  readonly source: string;
  readonly jsFlags: string;
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
  readonly looksBehind: boolean;
}

/** With `forAsciiText` the result compiles faster, and is right only for texts of ASCII characters. */
export function translate(pattern: string, flags: number, forAsciiText: boolean, spellsCases = false): Translation {
  const translator = new Translator(pattern, forAsciiText, spellsCases);
  const source = translator.pattern(flags);
  // `(?i)` governs the whole pattern wherever it stands, so a first reading may have been under the wrong flags.
  const allFlags = flags | translator.globalFlags;
  if (allFlags !== flags) return translate(pattern, allFlags, forAsciiText);
  const ignoresCase = (flags & RegexFlag.IGNORECASE) !== 0;
  const asciiCaseOnly = ignoresCase && (flags & RegexFlag.ASCII) !== 0 && !forAsciiText && !translator.refersBack;
  if (!spellsCases && (translator.mixesCases || asciiCaseOnly)) return translate(pattern, flags, forAsciiText, true);
  const { groupCount, groupNames, looksBehind } = translator;
  return { source, jsFlags: ignoresCase && !spellsCases ? 'iu' : 'u', groupCount, groupNames, looksBehind };
}

class Translator {
  globalFlags = 0;
  groupCount = 0;
  readonly groupNames = new Map<string, number>();
  looksBehind = false;
  mixesCases = false;
  refersBack = false;
  private readonly scanner: Scanner;
  private readonly closedGroups = new Set<number>();
  private atomicCount = 0;
  private depth = 0;

  constructor(
    pattern: string,
    private readonly forAsciiText: boolean,
    private readonly spellsCases: boolean,
  ) {
    this.scanner = new Scanner(pattern, 'regular expression');
  }

  pattern(flags: number): string {
    const source = this.alternatives(flags);
    if (!this.scanner.done) this.scanner.fail('this ) closes nothing');
    return source;
  }

  private alternatives(scopeFlags: number): string {
    const { scanner } = this;
    let source = '';
    for (;;) {
      const flags = this.depth === 0 ? scopeFlags | this.globalFlags : scopeFlags;
      this.skipComments(flags);
      if (scanner.done || scanner.text[scanner.at] === ')') return source;
      const globalLetters = scanner.take(/\(\?([aimsux]+)\)/y)?.[1];
      if (globalLetters) this.globalFlags |= flagsOf(globalLetters);
      else if (scanner.eat('|')) source += '|';
      else source += this.anchor(flags) ?? this.repeated(this.atom(flags), flags);
    }
  }

  private skipComments(flags: number): void {
    this.scanner.take(flags & RegexFlag.VERBOSE ? /(?:[\t-\r ]|#[^\n]*|\(\?#[^)]*\))*/y : /(?:\(\?#[^)]*\))*/y);
  }

  /** JavaScript's own multi-line anchors also stop at a carriage return, so they are never used. */
  private anchor(flags: number): string | undefined {
    const anchor = this.scanner.take(/[$^]|\\[AZbB]/y)?.[0];
    const multiline = flags & RegexFlag.MULTILINE;
    if (anchor === undefined) return undefined;
    if (anchor === '^') return multiline ? '(?<=^|\\n)' : '^';
    if (anchor === '$') return multiline ? '(?=\\n|$)' : '(?=\\n?$)';
    if (anchor === '\\A') return '^';
    return anchor === '\\Z' ? '$' : wordBoundary(anchor === '\\B', this.mode(flags));
  }

  private atom(flags: number): string {
    const { scanner } = this;
    const start = scanner.at;
    if (scanner.take(QUANTIFIER)) scanner.fail('there is nothing to repeat', start);
    const char = scanner.next();
    if (char === '(') return this.group(flags, start);
    if (char === '.') return flags & RegexFlag.DOTALL ? '[^]' : '[^\\n]';
    const mode = this.mode(flags);
    if (char === '[') return readSet(scanner, mode);
    if (char !== '\\') return literal(char.codePointAt(0) ?? 0, mode);
    const letter = scanner.take(/[dsw]/iy)?.[0];
    if (letter) return shorthand(letter, mode);
    const group = scanner.take(/(?![0-7]{3})[1-9]\d?/y)?.[0];
    return group ? this.backReference(Number(group), flags, start) : literal(readEscapedCharacter(scanner), mode);
  }

  private repeated(atom: string, flags: number): string {
    const { scanner } = this;
    this.skipComments(flags);
    const start = scanner.at;
    const count = scanner.take(QUANTIFIER)?.[0].replace('{,', '{0,');
    if (count === undefined) return atom;
    const [, least, most] = /(\d+),(\d+)/.exec(count) ?? [];
    if (Number(least) > Number(most)) scanner.fail('the least count is above the greatest', start);
    const lazy = scanner.eat('?');
    let source = `(?:${atom})${count}${lazy ? '?' : ''}`;
    // JavaScript's `?` refuses an empty match, which would leave the group of `(a*)?` unset.
    if (count === '?' && atom.startsWith('(')) source = lazy ? `(?:|${atom})` : `(?:${atom}|)`;
    return !lazy && scanner.eat('+') ? this.atomic(source) : source;
  }

  private group(flags: number, start: number): string {
    const { scanner } = this;
    if (!scanner.eat('?')) return this.capture(flags, start);
    const kind = scanner.take(/[:=!]|<[=!]/y)?.[0];
    this.looksBehind ||= kind?.startsWith('<') ?? false;
    if (kind) return `(?${kind}${this.body(flags, start)})`;
    if (scanner.eat('>')) return this.atomic(this.body(flags, start));
    const name = scanner.take(/P<([^>]*)>/y)?.[1];
    if (name !== undefined) {
      if (!/^[a-z_]\w*$/i.test(name) && !GROUP_NAME.test(name)) scanner.fail(`"${name}" cannot name a group`, start);
      if (this.groupNames.has(name)) scanner.fail(`two groups are named "${name}"`, start);
      this.groupNames.set(name, this.groupCount + 1);
      return this.capture(flags, start);
    }
    const referred = scanner.take(/P=([^)]*)\)/y)?.[1];
    if (referred !== undefined) return this.backReference(this.groupNames.get(referred) ?? 0, flags, start);
    if (scanner.eat('(')) scanner.fail('conditional groups are not supported', start);
    const [, on = '', off = ''] =
      scanner.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? scanner.fail('this kind of group is unknown', start);
    const inner = (flags | flagsOf(on)) & ~flagsOf(off) & ~(on.includes('u') ? RegexFlag.ASCII : 0);
    this.mixesCases ||= ((inner ^ flags) & RegexFlag.IGNORECASE) !== 0;
    return `(?:${this.body(inner, start)})`;
  }

  private capture(flags: number, start: number): string {
    const number = ++this.groupCount;
    const source = `(?<g${number}>${this.body(flags, start)})`;
    this.closedGroups.add(number);
    return source;
  }

  private body(flags: number, start: number): string {
    if (++this.depth > MAX_DEPTH) this.scanner.fail(`groups are nested more than ${MAX_DEPTH} deep`, start);
    const source = this.alternatives(flags);
    if (!this.scanner.eat(')')) this.scanner.fail('this ( is never closed', start);
    this.depth -= 1;
    return source;
  }

  private backReference(group: number, flags: number, start: number): string {
    if (!this.closedGroups.has(group)) this.scanner.fail('this refers to no earlier group', start);
    if (this.mode(flags).fold)
      this.scanner.fail('a back-reference cannot ignore case in only part of a pattern', start);
    this.refersBack = true;
    return `\\k<g${group}>`;
  }

  /** A lookahead is never re-entered, so matching what it captured forbids backtracking. */
  private atomic(source: string): string {
    const name = `atomic${++this.atomicCount}`;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  private mode(flags: number): CharacterMode {
    const ascii = (flags & RegexFlag.ASCII) !== 0;
    return {
      ascii,
      wide: !ascii && !this.forAsciiText,
      fold: this.spellsCases && (flags & RegexFlag.IGNORECASE) !== 0,
    };
  }
}

function flagsOf(letters: string): number {
  return letters.split('').reduce((flags, letter) => flags | (regexFlagNamed(letter) ?? 0), 0);
}
