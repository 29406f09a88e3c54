import {
  compileRegex,
  escapeRegex,
  type PyRegex,
  RegexFlag,
  regexFlagNamed,
  SaltError,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { newlineOf, terminated } from '../text.js';

export interface Placing {
  readonly append_if_not_found: boolean;
  readonly prepend_if_not_found: boolean;
}

export interface Replacement extends Placing {
  readonly pattern: string;
  readonly repl: string;
  readonly count: number;
  readonly flags: Value;
  readonly not_found_content: string | null;
  readonly backslash_literal: boolean;
}

/** Salt searches a file's bytes, so `\w` and its kin know only ASCII. */
export function filePattern(pattern: string, flags: Value, more = 0): PyRegex {
  const bits = (Array.isArray(flags) ? flags : [flags ?? 0]).map((flag) => {
    const bit = typeof flag === 'number' ? flag : regexFlagNamed(str(flag));
    if (bit === undefined) throw new SaltError('bad-regex', `there is no regex flag ${str(flag)}`);
    return bit;
  });
  const all = bits.reduce((sum, bit) => sum | bit, more) & ~RegexFlag.LOCALE;
  return compileRegex(pattern, all & RegexFlag.UNICODE ? all : all | RegexFlag.ASCII);
}

function refuseBothEnds({ append_if_not_found, prepend_if_not_found }: Placing): void {
  if (append_if_not_found && prepend_if_not_found) {
    throw new SaltError('conflicting-arguments', 'give only one of append_if_not_found, prepend_if_not_found');
  }
}

export function replaceMatches(text: string, edit: Replacement): string {
  refuseBothEnds(edit);
  const { pattern, repl, flags, count } = edit;
  const [edited, replaced] = filePattern(pattern, flags).subn(edit.backslash_literal ? () => repl : repl, text, count);
  if (replaced > 0 || !(edit.append_if_not_found || edit.prepend_if_not_found)) return edited;
  const addition = edit.not_found_content ?? repl;
  if (filePattern(`^${escapeRegex(addition)}\\r?$`, flags, RegexFlag.MULTILINE).search(text)) return text;
  const line = addition + newlineOf(text);
  return edit.append_if_not_found ? terminated(text) + line : line + text;
}
