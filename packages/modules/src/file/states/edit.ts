import {
  type Outcome,
  pending,
  phases,
  type Plan,
  refused,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { type Data, SaltError, str } from '@salt-ts/core/internal';
import { type Access, type AccessChanges, accessChanges, applyAccess, isEmpty, resolveAccess } from '../access.js';
import { replaceBlock } from '../edits/block.js';
import * as comments from '../edits/comments.js';
import { setKeys } from '../edits/key-values.js';
import { editLine } from '../edits/line.js';
import { replaceMatches } from '../edits/replace.js';
import { diffTo, mustExist, openText, saveText, type TextFile } from '../edits/text-file.js';
import { timeSuffix } from '../backups.js';
import { absolutePath, mustStat } from '../paths.js';
import { textFromSources } from '../sources/templates.js';
import { requireParent } from '../tree.js';
import { accumulatorsFor } from './accumulated.js';
import type { FileArgs } from './args.js';

export interface Edit {
  readonly file: TextFile;
  readonly text: string;
  readonly changes: Data;
  readonly backup?: string | null;
  readonly makedirs?: boolean;
  readonly access?: Access;
}

function inspect(_context: StateContext, { name }: { name: string }): TextFile {
  return openText(absolutePath(name));
}

/** `preview` is for the states whose dry run Salt words differently from the real one. */
export function planEdit(edit: Edit, preview = edit.changes): Plan<Edit> {
  const { path, text } = edit.file;
  return edit.text === text ? settled(`${path} needs no edit`) : pending(edit, `${path} would be edited`, preview);
}

export async function applyEdit<A>(_context: StateContext, _args: A, edit: Edit): Promise<Outcome> {
  const { file, text, access, changes } = edit;
  if (access) resolveAccess(access);
  if (!file.exists) requireParent(file.path, edit.makedirs ?? false);
  if (!file.exists || text !== file.text) await saveText(file, text, edit.backup, access);
  else if (access) applyAccess(file.path, access);
  return { result: true, comment: `${file.path} was edited`, changes };
}

function withDiff(file: TextFile, text: string, shown: boolean, backup: string | null): Edit {
  return { file, text, backup, changes: { diff: shown ? diffTo(file, text) : true } };
}

const skipped = ({ path }: TextFile): Plan<never> => settled(`${path} does not exist, and ignore_if_missing is on`);

export const replace = phases({
  inspect,
  plan(args: FileArgs<'replace'>, file) {
    if (!file.exists && args.ignore_if_missing) return skipped(file);
    return planEdit(withDiff(file, replaceMatches(mustExist(file).text, args), args.show_changes, args.backup));
  },
  apply: applyEdit,
});

export const line = phases({
  inspect(context, args: FileArgs<'line'>) {
    const file = inspect(context, args);
    const access = { user: args.user, group: args.group, mode: args.file_mode };
    const drift: AccessChanges = file.exists ? accessChanges(mustStat(file.path), access) : {};
    return { file: args.create ? file : mustExist(file), access, drift, backup: args.backup ? timeSuffix() : null };
  },
  plan(args: FileArgs<'line'>, { file, access, drift, backup }): Plan<Edit> {
    const edit = { ...withDiff(file, editLine(file.text, args), args.show_changes, backup), access };
    if (edit.text !== file.text || (file.exists && isEmpty(drift))) return planEdit(edit);
    const changes = file.exists ? drift : { new: `file ${file.path} created` };
    return pending({ ...edit, changes }, `${file.path} would be updated`, changes);
  },
  apply: applyEdit,
});

export const blockreplace = phases({
  async inspect(context, args: FileArgs<'blockreplace'>) {
    const file = mustExist(inspect(context, args));
    const all = accumulatorsFor(context, file.path);
    const own = all.filter(({ consumers }) => consumers.includes(context.low.get('__id__') ?? null));
    const gathered = (own.length > 0 ? own : all).flatMap(({ lines }) => lines.map(str));
    const content = [...(args.content === '' ? [] : [args.content]), ...gathered].join('\n');
    return { file, content: content + (await textFromSources(context, args)).join('') };
  },
  plan: (args: FileArgs<'blockreplace'>, { file, content }) =>
    planEdit(withDiff(file, replaceBlock(file.text, { ...args, content }), args.show_changes, args.backup)),
  apply: applyEdit,
});

export const keyvalue = phases({
  inspect,
  plan(args: FileArgs<'keyvalue'>, file) {
    const { key, value, key_values } = args;
    const values = key !== undefined && value !== undefined ? new Map([[key, value]]) : key_values;
    if (!values || (key !== undefined && key_values))
      throw new SaltError('invalid-argument', 'give either key and value, or key_values');
    if (!file.exists && args.ignore_if_missing && !args.create_if_missing) return skipped(file);
    const { text, report } = setKeys((args.create_if_missing ? file : mustExist(file)).text, values, args);
    if (args.search_only && text !== file.text)
      return settled(`${file.path} differs, and search_only is on\n${args.show_changes ? report : ''}`.trimEnd());
    return planEdit({ file, text, changes: args.show_changes ? { diff: report } : {} });
  },
  apply: applyEdit,
});

function planToggle(
  file: TextFile,
  text: string,
  isDone: boolean,
  { regex, backup }: FileArgs<'uncomment'>,
): Plan<Edit> {
  if (text === file.text && !isDone) return refused(`no line of ${file.path} matches "${regex}"`);
  return planEdit(withDiff(file, text, true, backup), new Map([[file.path, 'updated']]));
}

export const comment = phases({
  inspect,
  plan(args: FileArgs<'comment'>, file) {
    const { text } = mustExist(file);
    return planToggle(
      file,
      comments.commentOut(text, args),
      args.ignore_missing || comments.hasCommented(text, args),
      args,
    );
  },
  apply: applyEdit,
});

export const uncomment = phases({
  inspect,
  plan(args: FileArgs<'uncomment'>, file) {
    const { text } = mustExist(file);
    return planToggle(file, comments.uncomment(text, args), comments.hasUncommented(text, args), args);
  },
  apply: applyEdit,
});
