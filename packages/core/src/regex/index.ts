import { tuple, type Value } from '../values.js';
import { PyMatch } from './match.js';
import { compileTemplate } from './template.js';
import { translate, type Translation } from './translate.js';

export { RegexFlag, regexFlagNamed } from './flags.js';
export type { PyMatch };

/** A template with `\1` and `\g<name>`, or a function whose result is taken literally. */
export type Replacement = string | ((match: PyMatch) => string);

const CACHE_SIZE = 512;
const LOOKBEHIND_REACH = 256;
const cache = new Map<string, PyRegex>();

/** Python's `re.compile`. A pattern that is malformed, or has no translation, throws a `bad-regex` error. */
export function compileRegex(pattern: string, flags = 0): PyRegex {
  const key = `${flags}/${pattern}`;
  const regex = cache.get(key) ?? new PyRegex(pattern, flags);
  if (cache.size >= CACHE_SIZE) cache.clear();
  cache.set(key, regex);
  return regex;
}

/** Python's `re.escape`. */
export function escapeRegex(text: string): string {
  return text.replace(/[()[\]{}?*+\-|^$\\.&~# \t-\r]/g, '\\$&');
}

/** A Python pattern, with Python's methods. The text comes first or after the replacement, as there. */
export class PyRegex {
  readonly groupCount: number;
  readonly groupNames: ReadonlyMap<string, number>;
  private readonly forAscii: Translation;
  private forAnyText: Translation | undefined;
  private readonly natives = new Map<string, RegExp>();

  constructor(
    readonly pattern: string,
    readonly flags: number,
  ) {
    this.forAscii = translate(pattern, flags, true);
    this.groupCount = this.forAscii.groupCount;
    this.groupNames = this.forAscii.groupNames;
  }

  search(text: string, from = 0): PyMatch | null {
    return this.run(this.native(this.translationFor(text), 'g'), text, from);
  }

  match(text: string, from = 0): PyMatch | null {
    return this.run(this.native(this.translationFor(text), 'y'), text, from);
  }

  fullmatch(text: string): PyMatch | null {
    return this.run(this.native(this.translationFor(text), 'y', '$'), text, 0);
  }

  *finditer(text: string): Generator<PyMatch, void> {
    const translation = this.translationFor(text);
    const native = this.native(translation, 'g');
    let match = this.run(native, text, 0);
    while (match) {
      yield match;
      const [start, end] = match.span();
      const step = (text.codePointAt(end) ?? 0) > 0xffff ? 2 : 1;
      if (start < end) match = this.run(native, text, end);
      else match = this.nonEmptyAt(translation, text, end) ?? this.run(native, text, end + step);
    }
  }

  /** Each match as its text, as its only group, or as a tuple of its groups. */
  findall(text: string): Value[] {
    return Array.from(this.finditer(text), (match) =>
      this.groupCount > 1 ? tuple(match.groups().map((group) => group ?? '')) : (match.group(this.groupCount) ?? ''),
    );
  }

  /** A `count` of 0 replaces every match. */
  sub(replacement: Replacement, text: string, count = 0): string {
    return this.subn(replacement, text, count)[0];
  }

  subn(replacement: Replacement, text: string, count = 0): [text: string, replaced: number] {
    const replace = typeof replacement === 'string' ? compileTemplate(replacement, this) : replacement;
    let result = '';
    let at = 0;
    let replaced = 0;
    for (const match of count < 0 ? [] : this.finditer(text)) {
      result += text.slice(at, match.start()) + replace(match);
      at = match.end();
      if (++replaced === count) break;
    }
    return [result + text.slice(at), replaced];
  }

  split(text: string, maxsplit = 0): (string | null)[] {
    const parts: (string | null)[] = [];
    let at = 0;
    let splits = 0;
    for (const match of maxsplit < 0 ? [] : this.finditer(text)) {
      parts.push(text.slice(at, match.start()), ...match.groups());
      at = match.end();
      if (++splits === maxsplit) break;
    }
    return [...parts, text.slice(at)];
  }

  /** Python's `Match.expand`. */
  expand(match: PyMatch, template: string): string {
    return compileTemplate(template, this)(match);
  }

  /**
   * After an empty match Python looks for a longer one at the same place. JavaScript can only name a place by its
   * distance from the start, so the text is cut just ahead of what the pattern can look back at.
   */
  private nonEmptyAt(translation: Translation, text: string, at: number): PyMatch | null {
    const cut = Math.max(0, at - (translation.looksBehind ? LOOKBEHIND_REACH : 2));
    const distance = Array.from(text.slice(cut, at)).length;
    return this.run(this.native(translation, 'y', `(?<!^[^]{${distance}})`), text.slice(cut), at - cut, cut);
  }

  private run(native: RegExp, text: string, from: number, offset = 0): PyMatch | null {
    native.lastIndex = from;
    let found = native.exec(text);
    // V8 tries assertions between the halves of a surrogate pair too.
    while (found && (text.codePointAt(found.index - 1) ?? 0) > 0xffff) {
      if (native.sticky) return null;
      native.lastIndex = found.index + 1;
      found = native.exec(text);
    }
    return found && new PyMatch(this, found, offset);
  }

  private translationFor(text: string): Translation {
    return /[^\0-\x7f]/.test(text) ? (this.forAnyText ??= translate(this.pattern, this.flags, false)) : this.forAscii;
  }

  private native(translation: Translation, mode: 'g' | 'y', ending = ''): RegExp {
    const key = `${translation === this.forAscii}${mode}${ending}`;
    const flags = translation.jsFlags + mode + (this.groupCount > 0 ? 'd' : '');
    const native = this.natives.get(key) ?? new RegExp(`(?:${translation.source})${ending}`, flags);
    this.natives.set(key, native);
    return native;
  }
}
