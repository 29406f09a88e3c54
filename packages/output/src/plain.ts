import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { dumpPython, splitLines } from '@salt-ts/renderer/internal';
import { harmless, label } from './text.js';

/** Each line of each return after its minion's id, for `grep`. */
export function txt(data: Value, opts: Dict): string {
  if (!(data instanceof Map)) return typeof data === 'string' ? harmless(data, opts) : dumpPython(data);
  return [...data]
    .flatMap(([id, value]) => splitLines(str(value)).map((line) => `${label(id)}: ${harmless(line, opts)}`))
    .join('\n');
}

export function raw(data: Value, opts: Dict): string {
  return harmless(str(data), opts);
}

export function pprint(data: Value, opts: Dict): string {
  const indent = opts.get('output_indent');
  return dumpPython(data, typeof indent === 'number' && indent >= 0 ? indent : 1);
}

/** Each return, or each item of one that is a list, with no id. */
export function valuesOnly(data: Value, opts: Dict): string | undefined {
  if (!(data instanceof Map)) return undefined;
  const values = [...data.values()].flatMap((value) => (Array.isArray(value) ? value : [value]));
  return harmless(values.map(str).join('\n'), opts);
}
