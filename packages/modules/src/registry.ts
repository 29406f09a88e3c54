import { type Context, hostlessFunctions, Registry } from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { dataFamily } from './families/data.js';
import { stateFamily } from './families/state.js';
import { filesFamily } from './families/files.js';
import { packagesFamily } from './families/packages.js';
import { systemFamily } from './families/system.js';
import { servicesFamily } from './families/services.js';
import { inspectionFamily } from './families/inspection.js';
import { fleetFamily } from './families/fleet.js';
import { pluginStamp } from './plugins/synced.js';

const FAMILIES = [
  dataFamily,
  stateFamily,
  filesFamily,
  packagesFamily,
  systemFamily,
  servicesFamily,
  inspectionFamily,
  fleetFamily,
];

/** Every built-in function and state. Nothing is loaded until it is called. */
export function builtInModules(allowsFunction?: (name: string) => boolean): Pick<Context, 'functions' | 'states'> {
  return {
    functions: new Registry([hostlessFunctions, ...FAMILIES.map((family) => family.functions)], allowsFunction),
    states: new Registry(FAMILIES.map((family) => family.states)),
  };
}

/** Gives the function that brings plug-ins into these registries. It costs little while nothing has changed. */
export function followPlugins(
  opts: Dict,
  modules: Pick<Context, 'functions' | 'states'>,
  loading: () => Promise<Context>,
): (anyway?: boolean) => Promise<void> {
  let applied = '';
  return async (anyway = false) => {
    const stamp = pluginStamp(opts);
    if (stamp === applied && !(anyway && stamp !== '')) return;
    await (await import('./plugins/load.js')).overlayPlugins(opts, modules, { stamp, anyway, loading });
    applied = stamp;
  };
}
