import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { fetchSource } from '../host/fetch-source.js';
import { readLines } from '../host/line-file.js';
import { singleLine } from '../host/operands.js';
import { KEY_TYPE, keyType } from './key-file.js';

export interface AuthorizedKey {
  readonly options: readonly string[];
  readonly enc: string;
  readonly key: string;
  readonly comment: string;
}

/** What a state or a call says of a key besides the key itself. */
export interface KeyDetails {
  readonly options?: readonly string[] | undefined;
  readonly enc: string;
  readonly comment: string;
}

export type KeyStatus = 'add' | 'update' | 'exists';

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"`;
/** sshd(8): options hold no space outside double quotes. */
const LINE = new RegExp(
  String.raw`^\s*(?:((?:[^\s"#]|${QUOTED})(?:[^\s"]|${QUOTED})*)\s+)??(${KEY_TYPE.source})\s+([A-Za-z\d+/]+=*)(?:\s+(.*?))?\s*$`,
);

function splitOptions(text: string): string[] {
  return text.match(new RegExp(`(?:${QUOTED}|[^,])+`, 'g')) ?? [];
}

export function parseKeyLine(line: string): AuthorizedKey | undefined {
  const [, options = '', enc, key, comment = ''] = LINE.exec(line) ?? [];
  return enc && key ? { options: splitOptions(options), enc, key, comment } : undefined;
}

function formatKeyLine({ options, enc, key, comment }: AuthorizedKey): string {
  return singleLine(
    'an authorized key',
    `${options.length > 0 ? `${options.join(',')} ` : ''}${enc} ${key} ${comment}`,
  );
}

/** A key given as base64, perhaps with a comment, or as a whole line. What the text holds wins over the details. */
export function readKey(text: string, details: KeyDetails): AuthorizedKey {
  const line = parseKeyLine(text.trim());
  const [bare = '', ...words] = singleLine('an authorized key', text.trim()).split(/\s+/);
  return {
    options: line?.options.length ? line.options : (details.options ?? []).flatMap(splitOptions),
    enc: line?.enc ?? keyType(details.enc),
    key: line?.key ?? bare,
    comment: (line ? line.comment : words.join(' ')) || details.comment.trim(),
  };
}

/** Only a key that is written is checked: one that is malformed is simply never found. */
function checkedLine(key: AuthorizedKey): string {
  if (!/^[A-Za-z\d+/]+=*$/.test(key.key) || key.key.length % 4 !== 0)
    throw new SaltError('bad-key', 'an SSH public key must be one word of base64');
  const line = formatKeyLine(key);
  if (parseKeyLine(line)?.key === key.key) return line;
  throw new SaltError('invalid-argument', 'an option of a key may hold a space only inside double quotes');
}

export async function readKeySource(
  context: Context,
  source: string,
  saltenv: string,
  details: KeyDetails,
): Promise<AuthorizedKey[]> {
  const lines = readLines(await fetchSource(context, source, saltenv)).filter((line) => !/^\s*(#|$)/.test(line));
  if (lines.length === 0) throw new SaltError('bad-key', `${source} holds no key`);
  return lines.map((line) => readKey(line, details));
}

export function keyStatus(lines: readonly string[], wanted: AuthorizedKey): KeyStatus {
  const found = lines.flatMap((line) => parseKeyLine(line) ?? []).filter(({ key }) => key === wanted.key);
  const canonical = (key: AuthorizedKey): string => formatKeyLine({ ...key, options: key.options.toSorted() });
  return found.length === 0 ? 'add' : found.every((key) => canonical(key) === canonical(wanted)) ? 'exists' : 'update';
}

export function withKeys(lines: readonly string[], keys: readonly AuthorizedKey[]): readonly string[] {
  return keys.reduce((edited, key) => {
    const status = keyStatus(edited, key);
    if (status === 'add') return [...edited, checkedLine(key)];
    return edited.map((line) => (status === 'update' && parseKeyLine(line)?.key === key.key ? checkedLine(key) : line));
  }, lines);
}

export function withoutKeys(lines: readonly string[], keys: readonly Pick<AuthorizedKey, 'key'>[]): string[] {
  return lines.filter((line) => !keys.some(({ key }) => key === parseKeyLine(line)?.key));
}
