/** A stretch of a text that came from a minion, and that holds something which YAML could take for syntax. */
export interface Mark {
  readonly start: number;
  readonly end: number;
  /** Set when the stretch is a list or dict that the template wrote out whole: how many values and keys it has. */
  readonly nodes?: number | undefined;
  /** Such a list or dict is on one line, and all of the minion's text in it is harmless. */
  readonly isTame?: boolean | undefined;
}

const INERT = /^(?!\.\.\.| )(?!-(?:$|[ -]))[\w./+=()-](?: ?[\w./@+=()-])*$/;

/** Whether a text is a piece of one scalar wherever it is put. Most grains are, and they cost no check. */
function isInert(text: string): boolean {
  return text === '' || (text.length < 4096 && INERT.test(text));
}

export function wholeOf(text: string): Mark[] {
  return isInert(text) ? [] : [{ start: 0, end: text.length }];
}

export function shifted(marks: readonly Mark[], by: number): Mark[] {
  return marks.map((mark) => ({ ...mark, start: mark.start + by, end: mark.end + by }));
}

/** The marks of `part` at each place where `text` has it. Undefined when it has none. */
export function marksWithin(text: string, part: string, marks: readonly Mark[]): Mark[] | undefined {
  const found: Mark[] = [];
  for (let at = text.indexOf(part); at !== -1; at = text.indexOf(part, at + 1)) found.push(...shifted(marks, at));
  return found.length > 0 ? found : undefined;
}

const inkOffsets = (text: string): number[] => Array.from(text.matchAll(/[^ \n]/g), ({ index }) => index);

/** Carries marks over to a text that differs only in spaces and line breaks, as after `indent`. Otherwise undefined. */
export function respaced(before: string, marks: readonly Mark[], after: string): Mark[] | undefined {
  if (before.replace(/[ \n]/g, '') !== after.replace(/[ \n]/g, '')) return undefined;
  const [from, to] = [inkOffsets(before), inkOffsets(after)];
  const inkBefore = (offset: number): number => from.findLastIndex((at) => at < offset) + 1;
  return marks.map((mark) => {
    const [first, next] = [inkBefore(mark.start), inkBefore(mark.end)];
    // A mark that begins or ends in white space takes all of the white space there.
    const start = from[first] === mark.start ? (to[first] ?? 0) : (to[first - 1] ?? -1) + 1;
    const end = from[next - 1] === mark.end - 1 ? (to[next - 1] ?? 0) + 1 : (to[next] ?? after.length);
    return { ...mark, start, end };
  });
}
