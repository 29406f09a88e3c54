import { type Dict, printable, printableLine, str, type Value } from '@salt-ts/core/internal';
import { compareText, sortedEntries } from '@salt-ts/renderer/internal';

/** A key or an id, which must not be able to start a line of its own. */
export function label(value: Value): string {
  return printableLine(str(value));
}

/** Text from a return, made harmless. With `strip_colors: False` it keeps its colours, and no other control. */
export function harmless(text: string, opts: Dict): string {
  if (opts.get('strip_colors') !== false) return printable(text);
  return text
    .split(/(\x1b\[[\d;]*m)/)
    .map((part, index) => (index % 2 === 1 ? part : printable(part)))
    .join('');
}

/** Entries in key order. Keys of mixed kinds are ordered as text. */
export function byKey(dict: Dict): [Value, Value][] {
  return sortedEntries(dict) ?? [...dict].sort(([a], [b]) => compareText(str(a), str(b)));
}

/** Indents every line but the first. */
export function hang(text: string, indent: number): string {
  return text.replaceAll('\n', `\n${' '.repeat(indent)}`);
}
