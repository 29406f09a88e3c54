import { readFileSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { appendToFile } from '../../host/append.js';
import { resolveLinks, writeFileAtomically } from '../../host/atomic-write.js';
import { type Access, resolveAccess } from '../access.js';
import { keepCopy } from '../backups.js';
import { statOf } from '../paths.js';
import { looksLikeText, textDiff, toBytes, toText } from '../text.js';

/** A file opened for editing. Bytes that are not UTF-8 survive the round trip. */
export interface TextFile {
  readonly path: string;
  readonly exists: boolean;
  /** The byte-order mark, kept out of `text` so that it stays first and hides nothing from a pattern. */
  readonly mark: string;
  readonly text: string;
}

/** A missing file reads as empty. */
export function openText(path: string): TextFile {
  const stats = statOf(path);
  if (!stats) return { path, exists: false, mark: '', text: '' };
  if (!stats.isFile()) throw new SaltError('not-a-file', `${path} is not a file`);
  const bytes = readFileSync(path);
  if (!looksLikeText(bytes))
    throw new SaltError('binary-file', `${path} is binary or UTF-16, and cannot be edited as text`);
  const text = toText(bytes);
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  return { path, exists: true, mark, text: text.slice(mark.length) };
}

export function mustExist(file: TextFile): TextFile {
  if (!file.exists) throw new SaltError('not-found', `${file.path} does not exist`);
  return file;
}

export function diffTo({ mark, text }: TextFile, edited: string): string {
  return textDiff(mark + text, mark + edited);
}

/** `edited` must start with the file's text. */
export function saveAppended({ path, text }: TextFile, edited: string): void {
  appendToFile(path, toBytes(edited.slice(text.length)));
}

export async function saveText(
  { path, exists, mark }: TextFile,
  edited: string,
  backupSuffix: string | null = null,
  access: Access = {},
): Promise<void> {
  if (exists && backupSuffix !== null) await keepCopy(path, resolveLinks(path) + backupSuffix);
  await writeFileAtomically(path, toBytes(mark + edited), resolveAccess(access));
}
