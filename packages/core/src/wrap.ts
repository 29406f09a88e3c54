export interface WrapOptions {
  readonly breakLongWords?: boolean | undefined;
  readonly breakOnHyphens?: boolean | undefined;
}

const AT_SPACES = /([\t-\r ]+)/;
/** After the hyphen of a compound word, and on both sides of a dash between words. */
const AT_HYPHENS =
  /(?<=\p{L}-?\p{L}-)(?=\p{L}-?\p{L})|(?<=[\p{L}\d!"'&.,?])(?=--+[\p{L}\d])|(?<=[\p{L}\d!"'&.,?]--+)(?=[\p{L}\d])/u;

/** Python's `textwrap.wrap`: lines of at most `width` characters. White space inside a line is kept as it is. */
export function wrapText(text: string, width: number, options: WrapOptions = {}): string[] {
  const { breakLongWords = true, breakOnHyphens = true } = options;
  const pieces = text
    .split(AT_SPACES)
    .flatMap((word) => (breakOnHyphens && word.includes('-') ? word.split(AT_HYPHENS) : [word]))
    .filter((piece) => piece !== '')
    .map((piece) => Array.from(piece))
    .reverse();
  const isBlank = (piece: string[] | undefined): boolean => piece?.join('').trim() === '';
  const lines: string[] = [];
  while (pieces.length > 0) {
    if (lines.length > 0 && isBlank(pieces.at(-1))) pieces.pop();
    const line: string[][] = [];
    let room = Math.max(1, width);
    for (let piece = pieces.at(-1); piece && piece.length <= room; piece = pieces.at(-1)) {
      line.push(piece);
      room -= piece.length;
      pieces.pop();
    }
    const next = pieces.at(-1);
    if (next && next.length > width) {
      if (breakLongWords) line.push(next.splice(0, (breakOnHyphens && hyphenBreak(next, room)) || room));
      else if (line.length === 0) line.push(...pieces.splice(-1));
    }
    if (isBlank(line.at(-1))) line.pop();
    if (line.length > 0) lines.push(line.flat().join(''));
  }
  return lines;
}

/** The length of the longest head that fits and ends in a hyphen, or 0. */
function hyphenBreak(word: string[], room: number): number {
  const head = word.slice(0, word.slice(0, room).lastIndexOf('-') + 1);
  return head.some((char) => char !== '-') ? head.length : 0;
}
