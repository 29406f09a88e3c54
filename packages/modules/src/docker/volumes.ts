import type { Value } from '@salt-ts/core/internal';
import { textPairs } from '../host/variables.js';
import { type Engine, type Json, route } from './engine.js';

export function findVolume(engine: Engine, name: string): Promise<{ Driver: string } | undefined> {
  return engine.find(route`/volumes/${name}`);
}

export function createVolume(
  engine: Engine,
  { name, driver, driver_opts }: { name: string; driver: string | undefined; driver_opts: Value | undefined },
): Promise<Json> {
  const body = { Name: name, Driver: driver ?? 'local', DriverOpts: textPairs('driver_opts', driver_opts) };
  return engine.json('POST', '/volumes/create', { body });
}

export async function removeVolume(engine: Engine, name: string): Promise<true> {
  await engine.bytes('DELETE', route`/volumes/${name}`);
  return true;
}
