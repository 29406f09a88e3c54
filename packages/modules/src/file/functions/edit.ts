import { RegexFlag, type Value } from '@salt-ts/core/internal';
import { runProgram } from '../../host/run.js';
import { timeSuffix } from '../backups.js';
import { commandReport, shellWords } from '../commands.js';
import { replaceBlock } from '../edits/block.js';
import { type Commenting, commentOut, uncomment } from '../edits/comments.js';
import { editLine } from '../edits/line.js';
import { filePattern, replaceMatches } from '../edits/replace.js';
import { diffTo, mustExist, openText, saveAppended, saveText } from '../edits/text-file.js';
import { expandHome, isDirectory, isFile } from '../paths.js';
import { linesOf, newlineOf, terminated, textDiff } from '../text.js';
import { givenLines } from './content.js';
import type { FileFunctions } from './types.js';

interface Editing {
  readonly path: string;
  readonly backup: string | null;
  readonly dry_run?: boolean;
  readonly show_changes?: boolean;
}

/** Gives the diff, or without `show_changes` whether there is one. */
async function edit(
  { path, backup, dry_run = false, show_changes = true }: Editing,
  change: (text: string) => string,
): Promise<string | boolean> {
  const file = mustExist(openText(expandHome(path)));
  const text = change(file.text);
  if (text !== file.text && !dry_run) await saveText(file, text, backup);
  return show_changes ? diffTo(file, text) : text !== file.text;
}

async function toggle(args: Editing & Commenting, comments: boolean): Promise<string | boolean> {
  const file = mustExist(openText(expandHome(args.path)));
  const text = (comments ? commentOut : uncomment)(file.text, args);
  if (text === file.text) return false;
  await saveText(file, text, args.backup);
  // Salt's diff is of the toggled lines alone.
  const [before, after] = [linesOf(file.text), linesOf(text)];
  const toggled = (lines: readonly string[]): string => lines.filter((_line, at) => before[at] !== after[at]).join('');
  return textDiff(toggled(before), toggled(after));
}

function search(
  args: { path: string; pattern: string; flags: Value; ignore_if_missing: boolean },
  moreFlags = 0,
): boolean {
  const file = openText(expandHome(args.path));
  return (
    (file.exists || !args.ignore_if_missing) &&
    filePattern(args.pattern, args.flags, moreFlags).search(mustExist(file).text) !== null
  );
}

const asLines = (lines: readonly string[], text: string): string =>
  lines.map((line) => line + newlineOf(text)).join('');

export const editFunctions = {
  append(_, args) {
    const [file, lines] = [openText(expandHome(args.path)), givenLines(args)];
    saveAppended(file, terminated(file.text) + asLines(lines, file.text));
    return `Wrote ${lines.length} lines to "${args.path}"`;
  },
  async prepend(_, args) {
    const [file, lines] = [openText(expandHome(args.path)), givenLines(args)];
    await saveText(file, asLines(lines, file.text) + file.text);
    return `Prepended ${lines.length} lines to "${args.path}"`;
  },
  search: (_, args) => search(args, args.multiline ? RegexFlag.MULTILINE : 0),
  replace(_, args) {
    if (args.search_only) return search(args);
    return args.ignore_if_missing && !isFile(expandHome(args.path))
      ? false
      : edit(args, (text) => replaceMatches(text, args));
  },
  async line(_, args) {
    if (args.quiet && !isFile(expandHome(args.path))) return false;
    return (
      (await edit({ ...args, backup: args.backup ? timeSuffix() : null }, (text) => editLine(text, args))) || false
    );
  },
  blockreplace: (_, args) => edit(args, (text) => replaceBlock(text, args)),
  comment: (_, args) => toggle(args, true),
  uncomment: (_, args) => toggle(args, false),
  comment_line: (_, args) => toggle(args, args.cmnt),
  async sed(_, { path, before, after, limit, backup, options, flags, negate_match }) {
    const escaped = (text: string): string => text.replace(/\\.|\//gs, (piece) => (piece === '/' ? '\\/' : piece));
    const address = (limit === null ? '' : `/${escaped(limit)}/`) + (negate_match ? '!' : '');
    const script = `${address}s/${escaped(before)}/${escaped(after)}/${flags}`;
    const inPlace = ['--follow-symlinks', `-i${backup ?? ''}`, ...shellWords(options)];
    return (
      isFile(expandHome(path)) && commandReport(await runProgram(['sed', ...inPlace, script, '--', expandHome(path)]))
    );
  },
  async patch(_, { originalfile, patchfile, options, dry_run }) {
    const own = [...(dry_run ? ['--dry-run'] : []), '--forward', '--batch', '--reject-file=-', `--input=${patchfile}`];
    const place = [isDirectory(originalfile) ? '--directory' : '--', originalfile];
    return commandReport(await runProgram(['patch', ...own, ...shellWords(options), ...place]));
  },
} satisfies Partial<FileFunctions>;
