import { type Context, Registry } from '@salt-ts/catalog/internal';
import {
  type Data,
  type Dict,
  didYouMean,
  isDict,
  type MaybePromise,
  SaltError,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { plainObject, pluggedIn } from '@salt-ts/plugins/internal';
import { minionContext } from '../plugins/adapt.js';

/** An event's data. `tag`, if there is one, goes after `salt/beacon/<id>/<name>/`. */
export type BeaconEvent = Readonly<Record<string, Data | undefined>>;

export interface Watcher {
  /** What has happened since the last call. */
  poll(context: Context): MaybePromise<BeaconEvent[]>;
  close?(): void;
}

/** Checks a beacon's settings, and throws when they are wrong. Nothing is opened before the first `poll`. */
export type Beacon = (settings: Dict) => Watcher;

/** Each kind of beacon is a module with the member `beacon`. */
const BEACONS: Registry<Beacon> = new Registry([
  {
    diskusage: () => import('./kinds/diskusage.js'),
    inotify: () => import('./kinds/inotify.js'),
    load: () => import('./kinds/load.js'),
    log: () => import('./kinds/log.js'),
    memusage: () => import('./kinds/memusage.js'),
    service: () => import('./kinds/service.js'),
  },
]);

/** The settings that every beacon has, and that the daemon reads. */
const COMMON = new Set<Value>(['beacon_module', 'disable_during_state_run', 'enabled', 'interval', 'run_once']);

export const badBeacon = (message: string, help?: string): SaltError => new SaltError('bad-beacon', message, { help });

/** Salt writes a beacon's settings as a list of one-key dicts. */
export function flatSettings(entry: Value): Dict {
  if (!Array.isArray(entry) || !entry.every(isDict)) throw badBeacon("a beacon's settings must be a list of mappings");
  return new Map(entry.flatMap((item) => [...item]));
}

export async function makeWatcher(opts: Dict, name: string, entry: Value): Promise<Watcher> {
  const settings = flatSettings(entry);
  const kind = str(settings.get('beacon_module') ?? name);
  const beacon = pluggedBeacon(opts, kind) ?? (await BEACONS.find(`${kind}.beacon`));
  if (!beacon) throw badBeacon(`there is no beacon "${kind}"`, didYouMean(kind, beaconKinds(opts)));
  return beacon(new Map([...settings].filter(([key]) => !COMMON.has(key))));
}

export function beaconKinds(opts: Dict): string[] {
  return [...new Set([...BEACONS.modules(), ...pluggedIn(opts, 'beacons').keys()])].sort();
}

function pluggedBeacon(opts: Dict, kind: string): Beacon | undefined {
  const make = pluggedIn(opts, 'beacons').get(kind);
  if (!make) return undefined;
  return (settings) => {
    const watcher = make(plainObject(settings));
    return { poll: (context) => watcher.poll(minionContext(context)), close: () => watcher.close?.() };
  };
}

/** A mapping in the settings, with no keys but those in `known` if that is given. None counts as empty. */
export function mappingOf(value: Value | undefined, what: string, known?: readonly string[]): Dict {
  if (value !== null && !isDict(value)) throw badBeacon(`${what} must be given, as a mapping`);
  const stray = known && [...(value?.keys() ?? [])].map(str).find((key) => !known.includes(key));
  if (stray !== undefined) throw badBeacon(`${what} has no setting "${stray}"`, didYouMean(stray, known ?? []));
  return value ?? new Map();
}

export function percentOf(value: Value | undefined): number {
  const percent = Number.parseFloat(str(value ?? ''));
  if (Number.isNaN(percent)) throw badBeacon(`"${str(value ?? '')}" is not a percentage`);
  return percent;
}

/** A share as a percentage with one decimal. */
export const asPercent = (part: number, whole: number): number =>
  whole > 0 ? Math.round((part / whole) * 1000) / 10 : 0;
