import type { SpecFamily } from '../family.js';

export { beaconsFunctionSpecs, beaconStateSpecs } from './beacons.js';
export { scheduleFunctionSpecs, scheduleStateSpecs } from './schedule.js';
export { default as cpTransferSpecs } from './cp.js';
export { default as dataStoreSpecs } from './data.js';
export { default as grainsStoreSpecs } from './grains.js';
export { default as keyFunctionSpecs } from './key.js';
export { default as eventFunctionSpecs, eventStateSpecs } from './event.js';
export { default as mineFunctionSpecs } from './mine.js';
export { default as orchestrationStateSpecs } from './orchestration.js';
export { default as publishFunctionSpecs } from './publish.js';
export { default as saltutilFunctionSpecs, saltutilStateSpecs } from './saltutil.js';

export const fleetSpecs: SpecFamily = {
  functions: {
    beacons: async () => ({ default: (await import('./beacons.js')).beaconsFunctionSpecs }),
    schedule: async () => ({ default: (await import('./schedule.js')).scheduleFunctionSpecs }),
    cp: () => import('./cp.js'),
    data: () => import('./data.js'),
    grains: () => import('./grains.js'),
    key: () => import('./key.js'),
    event: () => import('./event.js'),
    mine: () => import('./mine.js'),
    publish: () => import('./publish.js'),
    saltutil: () => import('./saltutil.js'),
  },
  states: {
    event: async () => ({ default: (await import('./event.js')).eventStateSpecs }),
    salt: () => import('./orchestration.js'),
    saltutil: async () => ({ default: (await import('./saltutil.js')).saltutilStateSpecs }),
    beacon: async () => ({ default: (await import('./beacons.js')).beaconStateSpecs }),
    schedule: async () => ({ default: (await import('./schedule.js')).scheduleStateSpecs }),
  },
};
