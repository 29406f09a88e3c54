import type { Context } from '@salt-ts/catalog/internal';
import type { Value } from '@salt-ts/core/internal';
import { allEntries } from '../schedule/routine-settings.js';
import { flatSettings } from './beacon.js';

export async function currentBeacon(context: Context, name: string): Promise<Value | undefined> {
  return allEntries(context.opts, await context.pillar(), 'beacons').get(name);
}

export function asSettingsList(settings: Iterable<[Value, Value]>): Value[] {
  return Array.from(settings, (setting) => new Map([setting]));
}

export function switchedBeacon(entry: Value, enabled: boolean): Value {
  const settings = flatSettings(entry);
  return (settings.get('enabled') ?? true) === enabled ? entry : asSettingsList(settings.set('enabled', enabled));
}
