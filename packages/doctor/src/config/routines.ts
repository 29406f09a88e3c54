import { isDict, str, type Value } from '@salt-ts/core/internal';
import { beaconKinds, flatSettings, makeWatcher, named, readTimetable } from '@salt-ts/modules/internal';
import type { Findings, Where } from '../findings.js';
import type { Names } from '../names.js';
import { useReturner } from './back-ends.js';
import type { Daemon } from './daemon.js';

/** Judges what a daemon runs by itself: its schedule, and a minion's beacons and mine. */
export async function checkRoutines(daemon: Daemon, findings: Findings, names: Names): Promise<void> {
  const { config, role } = daemon;
  if (!config) return;
  const entries = async (key: string): Promise<[string, Value][]> =>
    (await findings.attempt('setting', key, daemon.locate(key), () => named(config.dict(key)))) ?? [];

  for (const [name, entry] of await entries('schedule')) {
    const where = daemon.locate('schedule', name);
    const read = (): string => readTimetable(name, entry, config.dict('schedule')).fun;
    const fun = await findings.attempt('setting', `schedule:${name}`, where, read);
    if (fun === undefined || !isDict(entry)) continue;
    if (role === 'master') await names.useOnMaster('runner', fun, daemon.locate('schedule', fun));
    else await names.use('function', fun, daemon.locate('schedule', fun));
    for (const returner of [entry.get('returner') || []].flat().flatMap((one) => str(one).split(','))) {
      await useReturner(config, names, returner.trim(), daemon.locate('schedule', returner));
    }
  }
  if (role === 'master') return;

  for (const [name, entry] of await entries('beacons')) {
    const where = daemon.locate('beacons', name);
    await findings.attempt('beacon', name, where, async () => {
      const kind = str(flatSettings(entry).get('beacon_module') ?? name);
      if (useBeacon(names, kind, where)) await makeWatcher(config.opts, name, entry);
    });
  }
  for (const [name, entry] of await entries('mine_functions')) {
    const aliased = [entry].flat().flatMap((one) => (isDict(one) && one.get('mine_function')) || []);
    const fun = str(aliased[0] ?? name);
    await names.use('function', fun, daemon.locate('mine_functions', fun));
  }
}

export function useBeacon(names: Names, kind: string, where: Where): boolean {
  const kinds = beaconKinds(new Map());
  return names.useIf(
    kinds.includes(kind),
    'beacon',
    kind,
    where,
    `there are ${kinds.join(', ')}, and a plug-in can add one`,
  );
}
