import { Registry } from '../registry.js';
import type { Spec } from '../spec.js';
import { dataSpecs } from './data/index.js';
import { stateSpecs } from './state/index.js';
import { filesSpecs } from './files/index.js';
import { packagesSpecs } from './packages/index.js';
import { systemSpecs } from './system/index.js';
import { servicesSpecs } from './services/index.js';
import { inspectionSpecs } from './inspection/index.js';
import { fleetSpecs } from './fleet/index.js';

const FAMILIES = [
  dataSpecs,
  stateSpecs,
  filesSpecs,
  packagesSpecs,
  systemSpecs,
  servicesSpecs,
  inspectionSpecs,
  fleetSpecs,
];

/** The specs of every built-in function and state, without their implementations. */
export function builtInSpecs(): { functions: Registry<Spec>; states: Registry<Spec> } {
  return {
    functions: new Registry(FAMILIES.map((family) => family.functions)),
    states: new Registry(FAMILIES.map((family) => family.states)),
  };
}
