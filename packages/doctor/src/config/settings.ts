import { judgeSetting, type Verdict } from '@salt-ts/config/internal';
import { isDict, str, type Value } from '@salt-ts/core/internal';
import { locateInYaml } from '@salt-ts/renderer/internal';
import type { Findings } from '../findings.js';
import type { Status } from '../report.js';
import type { Daemon } from './daemon.js';

const MEANINGS: Readonly<Record<Verdict['status'], readonly [Status, string]>> = {
  works: ['works', 'it acts as in Salt'],
  own: ['works', "it is none of Salt's own, and config.get finds it"],
  harmless: ['works', 'it is not needed'],
  differs: ['differs', 'it does not act as in Salt'],
  misspelt: ['warning', "it is none of Salt's"],
  unsupported: ['unsupported', 'it has no effect'],
};

/** Judges the value that counts for each key, and names every file that sets the key. */
export function checkSettings({ role, files, written }: Daemon, findings: Findings): void {
  for (const { source, settings } of files) {
    for (const [key, own] of settings) {
      const [name, value] = [str(key), written.get(key) ?? own];
      const where = locateInYaml(source, [key], 'key');
      const { status, note } = judgeSetting(role, name, value);
      const [verdict, message] = MEANINGS[status];
      if (!holdsSdbUrl(own)) findings.add(verdict, { kind: 'setting', name, message, help: note }, where);
      else {
        const help = 'write the value itself, or keep it in encrypted pillar';
        findings.add(
          'unsupported',
          { kind: 'setting', name, message: 'an sdb:// value is not looked up', help },
          where,
        );
      }
    }
  }
}

function holdsSdbUrl(value: Value): boolean {
  if (typeof value === 'string') return value.startsWith('sdb://');
  return (isDict(value) ? [...value.values()] : Array.isArray(value) ? value : []).some(holdsSdbUrl);
}
