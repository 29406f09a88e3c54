const STAR = Symbol('star');

/** A run of any length, one given code point, or a test of one code point. */
type Piece = typeof STAR | number | ((code: number) => boolean);

/** Whether a pattern holds anything but literal text. */
export function hasWildcard(pattern: string): boolean {
  return /[*?[]/.test(pattern);
}

/** Python's `fnmatch`: `*`, `?`, `[seq]` and `[!seq]` against the whole text. Case counts, and `/` is not special. */
export function matchGlob(pattern: string, text: string): boolean {
  return compileGlob(pattern)(text);
}

/** `matchGlob` for many texts. A match takes at most the pattern's length times the text's in steps. */
export function compileGlob(pattern: string): (text: string) => boolean {
  if (!hasWildcard(pattern)) return (text) => text === pattern;
  const pieces = parse(Array.from(pattern));
  return (text) => matchPieces(pieces, text);
}

function parse(chars: string[]): Piece[] {
  const pieces: Piece[] = [];
  const lastClose = chars.lastIndexOf(']');
  for (let at = 0; at < chars.length; at++) {
    const char = chars[at];
    const negated = chars[at + 1] === '!';
    const first = at + (negated ? 2 : 1);
    if (char === '*') pieces.push(STAR);
    else if (char === '?') pieces.push(() => true);
    else if (char === '[' && first < lastClose) {
      at = chars.indexOf(']', first + 1);
      pieces.push(characterSet(chars.slice(first, at), negated));
    } else pieces.push(codeOf(char));
  }
  return pieces;
}

function characterSet(chars: string[], negated: boolean): Piece {
  const ranges: [low: number, high: number][] = [];
  for (let at = 0; at < chars.length; at++) {
    const low = codeOf(chars[at]);
    if (chars[at + 1] === '-' && at + 2 < chars.length) at += 2;
    ranges.push([low, codeOf(chars[at])]);
  }
  return (code) => ranges.some(([low, high]) => low <= code && code <= high) !== negated;
}

function codeOf(char: string | undefined): number {
  return char?.codePointAt(0) ?? 0;
}

function matchPieces(pieces: Piece[], text: string): boolean {
  const after = (offset: number): number => offset + ((text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1);
  let next = 0;
  // Only the latest star is ever retried: whatever an earlier one could take, it can take too.
  let star = -1;
  let starEnd = 0;
  for (let at = 0; at < text.length;) {
    const piece = pieces[next];
    const code = text.codePointAt(at) ?? 0;
    if (piece === STAR) {
      if (next === pieces.length - 1) return true;
      star = next++;
      starEnd = at;
    } else if (typeof piece === 'function' ? piece(code) : piece === code) {
      next += 1;
      at = after(at);
    } else if (star === -1) return false;
    else {
      next = star + 1;
      at = starEnd = after(starEnd);
    }
  }
  while (pieces[next] === STAR) next += 1;
  return next === pieces.length;
}
