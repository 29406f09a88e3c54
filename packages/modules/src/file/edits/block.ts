import { compileRegex, SaltError } from '@salt-ts/core/internal';
import { linesOf, newlineOf, terminated } from '../text.js';
import type { Placing } from './replace.js';

export interface Block extends Placing {
  readonly marker_start: string;
  readonly marker_end: string;
  readonly content: string;
  readonly append_newline: boolean | undefined;
  readonly insert_before_match: string | null;
  readonly insert_after_match: string | null;
}

export function replaceBlock(text: string, block: Block): string {
  const { marker_start: start, marker_end: end, content } = block;
  const places = [
    block.append_if_not_found,
    block.prepend_if_not_found,
    block.insert_before_match,
    block.insert_after_match,
  ];
  if (places.filter(Boolean).length > 1) {
    throw new SaltError('conflicting-arguments', 'give only one of the arguments that say where a missing block goes');
  }
  if (start === '' || end === '') throw new SaltError('invalid-argument', 'a marker cannot be empty');
  const newline = newlineOf(text);
  const body = content.replace(/\r?\n/g, newline) + ((block.append_newline ?? !content.endsWith('\n')) ? newline : '');
  const lines = linesOf(text);
  const edited: string[] = [];
  let openedAt: number | undefined;
  let found = false;
  for (const [index, line] of lines.entries()) {
    if (openedAt === undefined) {
      edited.push(line);
      if (line.includes(start)) [openedAt, found] = [index, true];
    } else if (line.includes(end)) {
      edited.push(body, line.slice(line.indexOf(end)).replace(/\r?\n$/, ''), newline);
      openedAt = undefined;
    } else if (line.includes(start)) break;
  }
  if (openedAt !== undefined)
    throw new SaltError('open-block', `the block that starts at line ${openedAt + 1} has no "${end}"`);
  if (found) return edited.join('');
  const at = placeFor(lines, block);
  return (
    terminated(lines.slice(0, at).join(''), newline) + start + newline + body + end + newline + lines.slice(at).join('')
  );
}

function placeFor(lines: readonly string[], block: Block): number {
  if (block.prepend_if_not_found) return 0;
  if (block.append_if_not_found) return lines.length;
  const anchor = block.insert_before_match ?? block.insert_after_match;
  if (anchor === null) {
    throw new SaltError('no-block', `no line holds "${block.marker_start}"`, {
      help: 'set append_if_not_found to add the block',
    });
  }
  const at = lines.findIndex((line) => compileRegex(anchor).search(line.replace(/\r\n$/, '\n')));
  if (at === -1) throw new SaltError('no-block', `no line holds "${block.marker_start}", and none matches "${anchor}"`);
  return block.insert_before_match === null ? at + 1 : at;
}
