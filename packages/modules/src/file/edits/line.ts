import { compileRegex, type PyRegex, RegexFlag, SaltError } from '@salt-ts/core/internal';
import { endingOf, linesOf, newlineOf, terminated } from '../text.js';

export interface LineEdit {
  readonly content: string | undefined;
  readonly match: string | null;
  readonly mode: string;
  readonly location: 'start' | 'end' | undefined;
  readonly before: string | null;
  readonly after: string | null;
  readonly indent: boolean;
}

/** Text that is to be found either as a regex or as it stands need not be a valid regex. */
export function regexIfValid(pattern: string, flags: number): PyRegex | undefined {
  try {
    return compileRegex(pattern, flags);
  } catch (error) {
    if (error instanceof SaltError) return undefined;
    throw error;
  }
}

function matching(lines: readonly string[], pattern: string | null | undefined): number[] {
  if (!pattern) return [];
  const regex = regexIfValid(pattern, RegexFlag.DOTALL);
  return lines.flatMap((line, at) =>
    line.includes(pattern) || regex?.search(line.replace(/\r\n$/, '\n')) ? [at] : [],
  );
}

function anchor(lines: readonly string[], pattern: string | null, argument: string): number | undefined {
  const found = matching(lines, pattern);
  if (found.length > 1)
    throw new SaltError('ambiguous-line', `"${argument}" matches ${found.length} lines, and must match one`);
  return found[0];
}

function styled({ content = '', indent }: LineEdit, neighbour = ''): string {
  return (indent ? (/^[ \t]*/.exec(neighbour)?.[0] ?? '') + content.trimStart() : content).trimEnd();
}

export function editLine(text: string, edit: LineEdit): string {
  const mode = edit.mode.toLowerCase();
  if (!['ensure', 'replace', 'delete', 'insert'].includes(mode)) {
    throw new SaltError('invalid-argument', `"mode" must be ensure, replace, delete or insert, not ${edit.mode}`);
  }
  if (edit.content === undefined && mode !== 'delete')
    throw new SaltError('missing-argument', `"mode: ${mode}" needs "content"`);
  if (mode === 'insert' && edit.location) return insertAtEdge(text, edit);
  const lines = linesOf(text);
  if (mode === 'insert' || mode === 'ensure')
    return placeLine(lines, edit, mode === 'ensure', newlineOf(text)).join('');
  // As in Salt, one run acts on the first line that matches, and deletes its exact twins with it.
  const [at = -1] = matching(lines, edit.match ?? (edit.before === null && edit.after === null ? edit.content : null));
  const old = lines[at];
  if (old === undefined) return text;
  return (
    mode === 'delete' ? lines.filter((line) => line !== old) : lines.with(at, styled(edit, old) + endingOf(old))
  ).join('');
}

function insertAtEdge(text: string, edit: LineEdit): string {
  const { content = '' } = edit;
  if (edit.location === 'start') return content.trimEnd() + newlineOf(text) + text;
  // Salt counts the emptiness after a final newline as a line of its own.
  const last = text.slice(text.lastIndexOf('\n') + 1);
  return text === '' ? content : text + newlineOf(text) + styled(edit, last) + endingOf(content);
}

function placeLine(lines: string[], edit: LineEdit, alone: boolean, newline: string): string[] {
  const [after, before] = [anchor(lines, edit.after, 'after'), anchor(lines, edit.before, 'before')];
  const wanted = linesOf(edit.content?.trim() ?? '').map((line) => line.trim());
  const size = Math.max(1, wanted.length);
  const standsAt = (at: number): boolean =>
    at >= 0 && Array.from({ length: size }).every((_, i) => lines[at + i]?.trim() === (wanted[i] ?? ''));
  if (after !== undefined && before !== undefined) {
    const between = before - after - 1;
    if (between < 0)
      throw new SaltError('bad-anchors', 'the line that "before" matches does not follow the one that "after" matches');
    if (alone && between === size && standsAt(after + 1)) return lines;
    if (alone && between > 1)
      throw new SaltError('bad-anchors', `${between} lines stand between "after" and "before", not one`);
    if (alone) return lines.toSpliced(after + 1, between, styled(edit, lines[after]) + newline);
  }
  if (before !== undefined)
    return standsAt(before - size) ? lines : lines.toSpliced(before, 0, styled(edit, lines[before]) + newline);
  if (after === undefined)
    throw new SaltError('no-anchor', 'no line matches "before" or "after", so the line has no place');
  const above = lines[after] ?? '';
  return standsAt(after + 1)
    ? lines
    : lines.toSpliced(after, 1, terminated(above, newline), styled(edit, above) + endingOf(above));
}
