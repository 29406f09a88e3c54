import { commonRuns } from './matches.js';

const CONTEXT = 3;

/** Old lines `[oldFrom, oldTo)` give way to new lines `[newFrom, newTo)`. */
interface Change {
  readonly oldFrom: number;
  readonly oldTo: number;
  readonly newFrom: number;
  readonly newTo: number;
}

/** The lines of a unified diff, as Python's difflib gives them: headers end in a newline, the rest as they came. */
export function unifiedDiff(before: readonly string[], after: readonly string[], labels = ['', '']): string[] {
  const hunks = groupIntoHunks(changesBetween(before, after));
  if (hunks.length === 0) return [];
  return [`--- ${labels[0]}\n`, `+++ ${labels[1]}\n`, ...hunks.flatMap((hunk) => printHunk(hunk, before, after))];
}

function changesBetween(before: readonly string[], after: readonly string[]): Change[] {
  const changes: Change[] = [];
  let [oldFrom, newFrom] = [0, 0];
  for (const run of [...commonRuns(before, after), { old: before.length, new: after.length, length: 0 }]) {
    if (run.old > oldFrom || run.new > newFrom) changes.push({ oldFrom, oldTo: run.old, newFrom, newTo: run.new });
    [oldFrom, newFrom] = [run.old + run.length, run.new + run.length];
  }
  return changes;
}

function groupIntoHunks(changes: readonly Change[]): Change[][] {
  const hunks: Change[][] = [];
  let end = -Infinity;
  for (const change of changes) {
    if (change.oldFrom - end > 2 * CONTEXT) hunks.push([]);
    hunks.at(-1)?.push(change);
    end = change.oldTo;
  }
  return hunks;
}

function printHunk(hunk: readonly Change[], before: readonly string[], after: readonly string[]): string[] {
  const [first, last] = [hunk[0], hunk.at(-1)];
  if (!first || !last) return [];
  const lead = Math.min(CONTEXT, first.oldFrom);
  const trail = Math.min(CONTEXT, before.length - last.oldTo);
  const ranges = `-${range(first.oldFrom - lead, last.oldTo + trail)} +${range(first.newFrom - lead, last.newTo + trail)}`;
  const lines = [`@@ ${ranges} @@\n`];
  const show = (mark: string, text: readonly string[], from: number, to: number): void => {
    for (let at = from; at < to; at++) lines.push(mark + text[at]);
  };
  let shown = first.oldFrom - lead;
  for (const change of hunk) {
    show(' ', before, shown, change.oldFrom);
    show('-', before, change.oldFrom, change.oldTo);
    show('+', after, change.newFrom, change.newTo);
    shown = change.oldTo;
  }
  show(' ', before, shown, shown + trail);
  return lines;
}

function range(from: number, to: number): string {
  return to - from === 1 ? `${to}` : `${to === from ? from : from + 1},${to - from}`;
}
