import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROSTER_ENTRY } from '@salt-ts/ssh/internal';
import type { Findings } from '../findings.js';
import { Names } from '../names.js';
import { outlineOf } from '../tree/outline.js';
import { readSource } from '../tree/sources.js';
import type { Daemon } from './daemon.js';

/** A roster is a template, whose calls would run on this machine. So it is only read. */
export async function checkRoster({ config, configDir }: Daemon, findings: Findings): Promise<void> {
  const file = resolve(config?.optionalText('roster_file') ?? join(configDir, 'roster'));
  const source = existsSync(file) ? await readSource(file, findings) : undefined;
  if (!source) return;
  findings.read.add(file);
  for (const { key, value, span } of outlineOf(source).flatMap(({ children }) => children)) {
    if (key === undefined) continue;
    new Names(findings).refuseUnsupported({ ...ROSTER_ENTRY, name: 'roster' }, [{ name: key, value, span }]);
    if (Object.hasOwn(ROSTER_ENTRY.params, key)) continue;
    const message = 'salt-ssh refuses a host that has it';
    findings.add('unsupported', { kind: 'argument', name: `roster:${key}`, message }, span);
  }
}
