import { phases, type StateContext } from '@salt-ts/catalog/internal';
import { RegexFlag, SaltError, str, unifiedDiff } from '@salt-ts/core/internal';

import { regexIfValid } from '../edits/line.js';
import { diffTo, openText, saveAppended, type TextFile } from '../edits/text-file.js';
import { absolutePath } from '../paths.js';
import { textFromSources } from '../sources/templates.js';
import { bareLines, newlineOf, readable, terminated } from '../text.js';
import { requireParent } from '../tree.js';
import type { FileArgs } from './args.js';
import { applyEdit, type Edit, planEdit } from './edit.js';

interface Facts {
  readonly file: TextFile;
  readonly passages: readonly string[];
}

async function inspect(context: StateContext, args: Omit<FileArgs<'append'>, 'ignore_whitespace'>): Promise<Facts> {
  const file = openText(absolutePath(args.name));
  const fromSources = await textFromSources(context, args);
  if (fromSources.length > 0) return { file, passages: fromSources };
  if (args.text === undefined) throw new SaltError('missing-argument', 'give one of text, source, sources');
  return { file, passages: (Array.isArray(args.text) ? args.text : [args.text]).map(str) };
}

/** Whether some whole lines of `text` hold the words of `passage`, with any spacing or none between them. */
function hasWords(text: string, passage: string): boolean {
  const words = passage.match(/\S+/g) ?? [];
  const blanks = /\s*/y;
  const endsLine = /[^\S\n]*(?:\n|$)/y;
  const standsAt = (start: number): boolean => {
    let at = start;
    for (const word of words) {
      blanks.lastIndex = at;
      blanks.test(text);
      if (!text.startsWith(word, blanks.lastIndex)) return false;
      at = blanks.lastIndex + word.length;
    }
    endsLine.lastIndex = at;
    return endsLine.test(text);
  };
  return standsAt(0) || Array.from(text.matchAll(/\n/g)).some(({ index }) => standsAt(index + 1));
}

function asLines(passages: readonly string[], text: string): string {
  const newline = newlineOf(text);
  return passages
    .flatMap(bareLines)
    .map((line) => line + newline)
    .join('');
}

const preview = ({ exists, path }: TextFile): { new: string } | undefined => (exists ? undefined : { new: path });

export const append = phases({
  inspect,
  plan({ ignore_whitespace }: FileArgs<'append'>, { file, passages }) {
    const plain = file.text.replaceAll('\r\n', '\n');
    const isPresent = (passage: string): boolean =>
      ignore_whitespace
        ? hasWords(plain, passage)
        : plain.includes(passage) || !!regexIfValid(passage, RegexFlag.MULTILINE)?.search(plain);
    const addition = asLines(
      passages.filter((passage) => !isPresent(passage)),
      file.text,
    );
    const text = addition === '' ? file.text : terminated(file.text) + addition;
    const diff = readable(unifiedDiff(bareLines(file.text), bareLines(text)).join('\n'));
    return planEdit({ file, text, changes: { diff } }, preview(file));
  },
  apply(_context, { makedirs }, { file, text, changes }: Edit) {
    requireParent(file.path, makedirs);
    saveAppended(file, text);
    return { result: true, comment: `${file.path} was added to`, changes };
  },
});

export const prepend = phases({
  inspect,
  plan({ header, makedirs }: FileArgs<'prepend'>, { file, passages }) {
    const addition = asLines(
      header ? passages : passages.filter((passage) => !hasWords(file.text, passage)),
      file.text,
    );
    const text = header && terminated(file.text).startsWith(addition) ? file.text : addition + file.text;
    return planEdit({ file, text, makedirs, changes: { diff: diffTo(file, text) } }, preview(file));
  },
  apply: applyEdit,
});
