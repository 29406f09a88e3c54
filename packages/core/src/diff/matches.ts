/** `length` lines that are the same from `old` in one text and from `new` in the other. */
export interface Run {
  old: number;
  new: number;
  length: number;
}

interface Window {
  readonly oldFrom: number;
  readonly oldTo: number;
  readonly newFrom: number;
  readonly newTo: number;
  /** No anchored run in it is longer, so the search may stop at the first this long. */
  readonly limit: number;
}

/** In a text this long, a line that makes up over 1% of it cannot anchor a match. */
const LONG_TEXT = 200;

/**
 * The common runs of two texts, in order, by Ratcliff and Obershelp's method: take the longest, then look on
 * either side of it. Ties and frequent lines are settled as Python settles them, so that diffs equal Salt's.
 */
export function commonRuns(before: readonly string[], after: readonly string[]): Run[] {
  const longestIn = longestRunFinder(before, after);
  const runs: Run[] = [];
  const windows: Window[] = [{ oldFrom: 0, oldTo: before.length, newFrom: 0, newTo: after.length, limit: Infinity }];
  for (let window = windows.pop(); window; window = windows.pop()) {
    if (window.oldFrom === window.oldTo || window.newFrom === window.newTo) continue;
    const { run, limit } = longestIn(window);
    if (run.length === 0) continue;
    runs.push(run);
    windows.push(
      { ...window, limit, oldTo: run.old, newTo: run.new },
      { ...window, limit, oldFrom: run.old + run.length, newFrom: run.new + run.length },
    );
  }
  return runs.sort((a, b) => a.old - b.old);
}

function longestRunFinder(
  before: readonly string[],
  after: readonly string[],
): (window: Window) => { run: Run; limit: number } {
  const candidates = anchors(before, after);
  // For each diagonal, the old line at which a run along it last stood, and how long that run was.
  const reached = new Float64Array(before.length + after.length).fill(-2);
  const lengths = new Int32Array(reached.length);
  let epoch = 0;
  return ({ oldFrom, oldTo, newFrom, newTo, limit }) => {
    // Marks left by other windows fall out of reach, so the tables need no clearing.
    epoch += before.length + 2;
    const best: Run = { old: oldFrom, new: newFrom, length: 0 };
    for (let line = oldFrom; line < oldTo && best.length < limit; line++) {
      for (const place of candidates[line] ?? []) {
        if (place < newFrom) continue;
        if (place >= newTo) break;
        const diagonal = place - line + before.length;
        const length = reached[diagonal] === epoch + line - 1 ? (lengths[diagonal] ?? 0) + 1 : 1;
        reached[diagonal] = epoch + line;
        lengths[diagonal] = length;
        if (length > best.length) [best.old, best.new, best.length] = [line - length + 1, place - length + 1, length];
      }
    }
    const anchored = best.length;
    const same = (offset: number): boolean => before[best.old + offset] === after[best.new + offset];
    while (best.old > oldFrom && best.new > newFrom && same(-1)) {
      [best.old, best.new, best.length] = [best.old - 1, best.new - 1, best.length + 1];
    }
    while (best.old + best.length < oldTo && best.new + best.length < newTo && same(best.length)) best.length++;
    return { run: best, limit: anchored };
  };
}

/** For each old line, where it stands in the new text. */
function anchors(before: readonly string[], after: readonly string[]): (number[] | undefined)[] {
  const places = new Map<string, number[]>();
  after.forEach((line, index) => places.get(line)?.push(index) ?? places.set(line, [index]));
  const most = after.length < LONG_TEXT ? Infinity : Math.floor(after.length / 100) + 1;
  return before.map((line) => places.get(line)).map((found) => (found && found.length <= most ? found : undefined));
}
