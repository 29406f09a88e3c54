import { RegexFlag, type Value } from '@salt-ts/core/internal';
import { runProgram } from '../../host/run.js';
import { timeSuffix } from '../backups.js';
import { commandReport, shellWords } from '../commands.js';
import { replaceBlock } from '../edits/block.js';
import { type Commenting, commentOut, uncomment } from '../edits/comments.js';
import { editLine } from '../edits/line.js';
import { filePattern, replaceMatches } from '../edits/replace.js';
import { diffTo, mustExist, openText, saveText } from '../edits/text-file.js';
import { expandHome, isDirectory, isFile } from '../paths.js';
import { newlineOf, terminated } from '../text.js';
import { givenLines, type Lines } from './content.js';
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
  return (await edit(args, (text) => (comments ? commentOut : uncomment)(text, args))) || false;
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

async function addLines(
  args: Lines & { path: string },
  join: (text: string, addition: string) => string,
): Promise<number> {
  const [file, lines] = [openText(expandHome(args.path)), givenLines(args)];
  await saveText(file, join(file.text, lines.map((line) => line + newlineOf(file.text)).join('')));
  return lines.length;
}

export const editFunctions = {
  append: async (_, args) =>
    `Wrote ${await addLines(args, (text, addition) => terminated(text) + addition)} lines to "${args.path}"`,
  prepend: async (_, args) =>
    `Prepended ${await addLines(args, (text, addition) => addition + text)} lines to "${args.path}"`,
  search: (_, args) => search(args, args.multiline ? RegexFlag.MULTILINE : 0),
  replace(_, args) {
    if (args.search_only) return search(args);
    return args.ignore_if_missing && !isFile(expandHome(args.path))
      ? false
      : edit(args, (text) => replaceMatches(text, args));
  },
  line(_, args) {
    if (args.quiet && !isFile(expandHome(args.path))) return false;
    return edit({ ...args, backup: args.backup ? timeSuffix() : null }, (text) => editLine(text, args));
  },
  blockreplace: (_, args) => edit(args, (text) => replaceBlock(text, args)),
  comment: (_, args) => toggle(args, true),
  uncomment: (_, args) => toggle(args, false),
  comment_line: (_, args) => toggle(args, args.cmnt),
  async patch(_, { originalfile, patchfile, options, dry_run }) {
    const own = [...(dry_run ? ['--dry-run'] : []), '--forward', '--batch', '--reject-file=-', `--input=${patchfile}`];
    const place = [isDirectory(originalfile) ? '--directory' : '--', originalfile];
    return commandReport(await runProgram(['patch', ...own, ...shellWords(options), ...place]));
  },
} satisfies Partial<FileFunctions>;
