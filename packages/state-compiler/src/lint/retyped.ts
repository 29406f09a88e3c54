import { type Diagnostic, repr, type Source, type Span, str, typeName } from '@salt-ts/core/internal';
import { resolvePlain } from '@salt-ts/renderer/internal';
import { linesOf, warning, withoutJinjaComments } from './notes.js';

const SUSPECT = /\b(?:yes|no|on|off)\b|\d[:_]\d|\.\d*0\b|\b0\d/i;
const ENTRY = /^( *(?:- +)*)(?:("[^"]*"|'[^']*'|[^\s"'#[].*?):(?: +|$))?(.*)$/;
const BOOLEAN_WORD = /^(?:yes|no|on|off)$/i;
/** Salt reads `0644` as 644, which is what a mode means to it. */
const MODE_KEY = /mode|mask|perm/i;
const TEXT_ARGUMENT = /^(?:name|value|contents|text|repl|password)$/;

/**
 * Unquoted scalars that lose something when YAML reads them. It goes by lines, so that it serves a template as well as
 * what the template gives. In a state's own arguments `yes` and `no` are taken to be meant as booleans.
 */
export function retypedValues(source: Source, holdsStates: boolean): Diagnostic[] {
  const found: Diagnostic[] = [];
  if (!SUSPECT.test(source.text)) return found;
  let blockIndent = Infinity;
  for (const [line, start] of linesOf(withoutJinjaComments(source.text))) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent > blockIndent || line.startsWith('{%', indent)) continue;
    const [, lead = '', key, rest = ''] = ENTRY.exec(line) ?? [];
    const value = rest.replace(/(?:^|\s)#.*/, '').trimEnd();
    blockIndent = /^[|>][-+\d]*$/.test(value) ? (key === undefined ? indent : lead.length) : Infinity;
    const isItem = lead.includes('-');
    if ((key === undefined && !isItem) || MODE_KEY.test(key?.replace(/permit/i, '') ?? '')) continue;

    const check = (text: string, column: number): void => {
      const span: Span = { source, start: start + column, end: start + column + text.length };
      const read = resolvePlain(text);
      if (read === undefined || !loses(text, read)) return;
      const message = `YAML reads ${text} as the ${typeName(read)} ${repr(read)}`;
      const help = typeof read === 'boolean' ? `put it in quotes, or write ${str(read)}` : 'put it in quotes';
      found.push(warning('retyped-value', message, span, help));
    };
    const column = line.length - rest.length;
    if (key !== undefined) check(key, lead.length);
    const isSwitch = holdsStates && isItem && key !== undefined && !TEXT_ARGUMENT.test(key);
    if (/^\[[^"'{]*\]$/.test(value)) {
      for (const item of value.matchAll(/(?<=[[,]\s*)[^\s,[\]]+(?=\s*[,\]])/g)) check(item[0], column + item.index);
    } else if (!(isSwitch && BOOLEAN_WORD.test(value) && value !== value.toUpperCase())) check(value, column);
  }
  return found;
}

function loses(text: string, read: NonNullable<ReturnType<typeof resolvePlain>> | null): boolean {
  if (typeof read === 'boolean') return BOOLEAN_WORD.test(text);
  return typeof read !== 'string' && /^[-+]?[\d:._]+$/.test(text) && SUSPECT.test(text) && str(read) !== text;
}
