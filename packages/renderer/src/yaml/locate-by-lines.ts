import type { Source, Span } from '@salt-ts/core/internal';
import type { DataPath } from '../types.js';

const PLAIN_ITEM = /^(?:\w+: +)?[\w./][\w./-]*(?=\r?\n)/;

/** The first word of a line, or what follows a `- ` on it. */
interface Opening {
  readonly start: number;
  readonly column: number;
}

const known = new WeakMap<Source, Opening[]>();

/**
 * Where a key, or a list's item of one plain line, is written. It is found by indentation alone, which costs a fraction of a parse. Undefined unless the path
 * leads through block dicts and lists with unquoted keys.
 */
export function locateByLines(source: Source, path: DataPath, part: 'key' | 'value'): Span | undefined {
  const { text } = source;
  const last = path.at(-1);
  if (typeof last !== 'number' && (typeof last !== 'string' || part !== 'key')) return undefined;
  const isItem = ({ start }: Opening): boolean => /^-(?:\s|$)/.test(text.slice(start, start + 2));
  const isKey = ({ start }: Opening, key: string): boolean =>
    text.startsWith(`${key}:`, start) && /^\s?$/.test(text.charAt(start + key.length + 1));

  let within = known.get(source) ?? openingsOf(text);
  known.set(source, within);
  let found: Opening | undefined;
  for (const step of path) {
    const column = within[0]?.column;
    const members = within.filter((one) => one.column === column);
    if (typeof step === 'number') found = members.every(isItem) ? members[step] : undefined;
    else found = typeof step === 'string' ? members.find((one) => isKey(one, step)) : undefined;
    if (!found) return undefined;
    const { start } = found;
    // A list may stand at the column of its key.
    const next = members.find((one) => one.start > start && (typeof step === 'number' || !isItem(one)));
    within = within.filter((one) => one.start > start && one.start < (next?.start ?? Infinity));
    const rest = typeof step === 'string' ? text.slice(start + step.length + 1, within[0]?.start) : '';
    if (/^ *[^\s#]/.test(rest)) within = [];
  }
  if (typeof last === 'string') return found && { source, start: found.start, end: found.start + last.length };
  const [{ start } = { start: -1 }, more] = within;
  const item = start === -1 || more ? undefined : PLAIN_ITEM.exec(text.slice(start, start + 400))?.[0];
  return item === undefined ? undefined : { source, start, end: start + item.length };
}

function openingsOf(text: string): Opening[] {
  const openings: Opening[] = [];
  let lineStart = 0;
  for (const line of text.split('\n')) {
    const lead = /^ *(?:- +)*/.exec(line)?.[0] ?? '';
    for (const { index } of lead.matchAll(/-/g)) openings.push({ start: lineStart + index, column: index });
    if (/[^\s#]/.test(line.charAt(lead.length))) openings.push({ start: lineStart + lead.length, column: lead.length });
    lineStart += line.length + 1;
  }
  return openings;
}
