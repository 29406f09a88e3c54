import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { compareText } from '@salt-ts/renderer/internal';
import { painterFor } from './colors.js';
import { byKey, harmless, label } from './text.js';

const SECTIONS = new Map<Value, readonly [heading: string, color: 'GREEN' | 'RED' | 'MAGENTA' | 'BLUE']>([
  ['minions', ['Accepted Keys:', 'GREEN']],
  ['minions_pre', ['Unaccepted Keys:', 'RED']],
  ['minions_denied', ['Denied Keys:', 'MAGENTA']],
  ['minions_rejected', ['Rejected Keys:', 'BLUE']],
  ['local', ['Local Keys:', 'MAGENTA']],
]);

/** Keys by status. Each status holds a list of ids, or a dict of ids with their keys or fingerprints. */
export async function key(data: Value, opts: Dict): Promise<string | undefined> {
  if (!(data instanceof Map)) return undefined;
  const paint = await painterFor(opts);
  const lines: string[] = [];
  for (const [status, keys] of byKey(data)) {
    const section = SECTIONS.get(status);
    if (!section || !(keys instanceof Map || Array.isArray(keys))) return undefined;
    const [heading, color] = section;
    const entries = Array.isArray(keys)
      ? keys.map(label).sort(compareText)
      : byKey(keys).map(([id, detail]) => `${label(id)}:  ${harmless(str(detail), opts)}`);
    lines.push(paint(`LIGHT_${color}`, heading));
    for (const entry of entries) lines.push(paint(color, entry));
  }
  return lines.join('\n');
}
