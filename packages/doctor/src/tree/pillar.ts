import { useBeacon } from '../config/routines.js';
import { allLines, type Line, wordOf } from './outline.js';
import type { Scope } from './tree.js';

/** Judges the keys of pillar that a minion takes as settings. */
export async function checkPillar({ names, findings }: Scope, outline: readonly Line[]): Promise<void> {
  for (const { key, children, span } of outline) {
    if (key === 'engines')
      findings.add('unsupported', { kind: 'setting', name: key, message: 'it has no effect' }, span);
    for (const entry of children) {
      const setting = (...keys: string[]): Line | undefined =>
        allLines(entry.children).find((one) => one.key !== undefined && keys.includes(one.key));
      if (key === 'beacons' && entry.children[0]?.isItem) {
        const kind = wordOf(setting('beacon_module')) ?? entry.key ?? '';
        if (/^\w+$/.test(kind)) useBeacon(names, kind, entry.span);
      } else if (key === 'schedule' || key === 'mine_functions') {
        const line = key === 'schedule' ? setting('function', 'func', 'fun') : setting('mine_function');
        const name = line ? wordOf(line) : key === 'mine_functions' ? entry.key : undefined;
        if (name !== undefined && /^\w+\.\w+$/.test(name)) await names.use('function', name, (line ?? entry).span);
      }
    }
  }
}
