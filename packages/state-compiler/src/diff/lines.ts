import { unifiedDiff } from '@salt-ts/core/internal';

const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

/** Finds the hunks in the real texts and prints them from the masked ones, so that a changed secret still shows. */
export function maskedHunks(before: string, after: string, mask: (text: string) => string): string {
  const [oldLines, newLines] = [linesOf(mask(before)), linesOf(mask(after))];
  let [oldAt, newAt] = [0, 0];
  const shown = unifiedDiff(linesOf(before), linesOf(after))
    .slice(2)
    .map((line) => {
      const [, oldStart, newStart] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
      if (oldStart !== undefined) {
        [oldAt, newAt] = [Number(oldStart) - 1, Number(newStart) - 1];
        return line;
      }
      const text = (line[0] === '-' ? oldLines[oldAt] : newLines[newAt]) ?? '';
      if (line[0] !== '+') oldAt += 1;
      if (line[0] !== '-') newAt += 1;
      return `${line[0]}${text}${text.endsWith('\n') ? '' : '\n\\ No newline at end of file\n'}`;
    });
  return shown.join('');
}

/** For the masked YAML of an argument that is known to differ. The first line is its name, and always shows. */
export function argumentLines(before: string, after: string): string {
  const [oldLines, newLines] = [linesOf(before), linesOf(after)];
  const hunks = unifiedDiff(oldLines, newLines).slice(2);
  if (hunks.length === 0)
    return [...oldLines.map((line) => `-${line}`), ...newLines.map((line) => `+${line}`)].join('');
  const [head = '', ...rest] = hunks;
  const lead = /^@@ -[01]\b/.test(head) ? [] : [` ${newLines[0]}`, head.startsWith('@@ -2,') ? '' : '   ...\n'];
  return [...lead, ...rest.map((line) => (line.startsWith('@@') ? '   ...\n' : line))].join('');
}
