import { type Dict, str, typeName } from '@salt-ts/core/internal';
import { linesOf, newlineOf, readable, terminated } from '../text.js';
import { stripStart } from './comments.js';
import type { Placing } from './replace.js';

export interface KeyValueStyle extends Placing {
  readonly separator: string;
  readonly count: number;
  readonly uncomment: string | null;
  readonly key_ignore_case: boolean;
  readonly value_ignore_case: boolean;
}

/** The edited text, and the account of the edit that Salt gives in place of a unified diff. */
export function setKeys(text: string, values: Dict, style: KeyValueStyle): { text: string; report: string } {
  const { separator, count } = style;
  const newline = newlineOf(text);
  const folded = (word: string, fold: boolean): string => (fold ? word.toLowerCase() : word);
  const settings = new Map(
    Array.from(values, ([key, value]) => [folded(str(key), style.key_ignore_case), { key: str(key), value, seen: 0 }]),
  );
  let report = '';
  const edited = linesOf(text).map((line) => {
    const bare = stripStart(line, style.uncomment ?? ' \t');
    const split = bare.indexOf(separator);
    const setting = split === -1 ? undefined : settings.get(folded(bare.slice(0, split), style.key_ignore_case));
    if (!setting) return line;
    const value = str(setting.value);
    if (setting.seen++ >= count && count >= 0) {
      report += `- ${line}`;
      return '';
    }
    const present = bare.slice(split + separator.length).trim();
    if (bare === line && folded(present, style.value_ignore_case) === folded(value.trim(), style.value_ignore_case))
      return line;
    const wanted = bare.slice(0, split) + separator + value;
    report += `- ${line}+ ${wanted}${typeof setting.value === 'string' ? '' : ` (from ${typeName(setting.value)} type)`}\n`;
    return wanted + newline;
  });
  const lacking = [...settings.values()].filter(({ seen }) => seen < (count < 0 ? 1 : count));
  const added = lacking.map(({ key, value }) => key + separator + str(value));
  const [listed, joined] = [
    (lines: string[]) => lines.map((line) => `+ ${line}\n`).join(''),
    (lines: string[]) => lines.join(newline) + newline,
  ];
  let result = edited.join('');
  if (added.length > 0 && style.append_if_not_found) {
    [result, report] = [terminated(result, newline) + joined(added), `${report}- <EOF>\n${listed(added)}+ <EOF>\n`];
  } else if (added.length > 0 && style.prepend_if_not_found) {
    added.reverse();
    [result, report] = [joined(added) + result, `  <SOF>\n${listed(added)}${report}`];
  }
  return { text: result, report: readable(report) };
}
