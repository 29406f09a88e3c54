import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { readConfigFile } from '@salt-ts/config/internal';
import { type Dict, dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { inTurn } from '../grain-store/grains-file.js';
import { writeFileAtomically } from '../host/atomic-write.js';

/** The two settings that say what a daemon does by itself. Each maps names to entries, beside the switch `enabled`. */
export type Routine = 'schedule' | 'beacons';

const FILES = { schedule: '_schedule.conf', beacons: 'beacons.conf' };

export function routinePath(opts: Dict, routine: Routine): string {
  const folder = dirname(str(opts.get('default_include') ?? 'minion.d/*.conf'));
  return join(str(opts.get('config_dir') ?? ''), folder, FILES[routine]);
}

export function entriesIn(holder: Dict | undefined, routine: Routine): Dict {
  return [holder?.get(routine)].find(isDict) ?? new Map();
}

/** The config's entries override pillar's. */
export function allEntries(opts: Dict, pillar: Dict | undefined, routine: Routine): Dict {
  return new Map([...entriesIn(pillar, routine), ...entriesIn(opts, routine)]);
}

export function savedEntries(opts: Dict, routine: Routine): Dict {
  return entriesIn(readConfigFile(routinePath(opts, routine))?.settings, routine);
}

/** None removes the entry. */
export function putEntry(entries: Dict, name: Value, entry: Value): Dict {
  if (entry === null) entries.delete(name);
  else entries.set(name, entry);
  return entries;
}

export function saveEntries({ opts }: Context, routine: Routine, entries: () => Dict): Promise<void> {
  const path = routinePath(opts, routine);
  return inTurn(() => {
    mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
    return writeFileAtomically(path, dumpYaml(dict({ [routine]: entries() }), { flowStyle: false }), { mode: 0o600 });
  });
}

/** Changes one entry here and in the daemon. Without a line to the daemon it is saved, and the daemon reads that. */
export async function changeEntry(
  context: Context,
  routine: Routine,
  name: string,
  entry: Value,
  persist: boolean,
): Promise<void> {
  const askDaemon = context.minion?.askDaemon;
  if (persist || !askDaemon)
    await saveEntries(context, routine, () => putEntry(savedEntries(context.opts, routine), name, entry));
  putEntry(entriesIn(context.opts, routine), name, entry);
  await askDaemon?.('change', { routine, name, entry });
}

/** The entries without the switch and the other settings that sit among them. */
export function named(entries: Dict): [string, Value][] {
  return [...entries]
    .filter(([name]) => !['enabled', 'skip_during_range', 'splay'].includes(str(name)))
    .map(([name, entry]) => [str(name), entry]);
}
