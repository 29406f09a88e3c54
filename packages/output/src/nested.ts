import { isUtf8 } from 'node:buffer';
import { type Dict, isOrdered, numeric, str, truthy, type Value } from '@salt-ts/core/internal';
import { splitLines } from '@salt-ts/renderer/internal';
import { type Paint, painterFor } from './colors.js';
import { byKey, harmless, label } from './text.js';

export async function nested(data: Value, opts: Dict): Promise<string> {
  const indent = opts.get('nested_indent');
  const settings = { opts, paint: await painterFor(opts), failed: truthy(opts.get('_retcode')) };
  return nestedLines(data, typeof indent === 'number' ? indent : 0, settings).join('\n');
}

/** How a minion that did not answer is shown: its reason, in red. */
export async function noReturn(data: Value, opts: Dict): Promise<string | undefined> {
  if (!(data instanceof Map)) return undefined;
  const paint = await painterFor(opts);
  const lines = byKey(data).flatMap(([id, reason]) => [
    `${paint('CYAN', label(id))}:`,
    ...splitLines(str(reason)).map((line) => paint('RED', `    ${harmless(line, opts)}`)),
  ]);
  return lines.join('\n');
}

export interface NestedSettings {
  readonly opts: Dict;
  readonly paint: Paint;
  /** Draws the structure in red. */
  readonly failed?: boolean;
}

export function nestedLines(data: Value, baseIndent: number, { opts, paint, failed }: NestedSettings): string[] {
  const lines: string[] = [];
  const keyColor = failed ? 'RED' : 'CYAN';

  function show(value: Value, indent: number, bullet: string): void {
    const margin = ' '.repeat(indent);
    if (value instanceof Map) {
      if (indent > 0) lines.push(margin + paint(keyColor, '----------'));
      for (const [key, member] of isOrdered(value) ? value : byKey(value)) {
        lines.push(`${margin}${paint(keyColor, label(key))}:`);
        show(member, indent + 4, '');
      }
    } else if (Array.isArray(value)) {
      for (const item of value) {
        const nests = item instanceof Map || Array.isArray(item);
        if (nests) lines.push(margin + paint(failed ? 'RED' : 'GREEN', '|_'));
        show(item, nests ? indent + 2 : indent, '- ');
      }
    } else if (value === null || numeric(value) !== undefined) {
      lines.push(margin + paint('LIGHT_YELLOW', bullet + str(value)));
    } else {
      const text = value instanceof Uint8Array && isUtf8(value) ? new TextDecoder().decode(value) : str(value);
      for (const [index, line] of splitLines(text).entries()) {
        lines.push(margin + paint('GREEN', (index === 0 ? bullet : ' '.repeat(bullet.length)) + harmless(line, opts)));
      }
    }
  }

  show(data, baseIndent, '');
  return lines;
}
