import type { Family } from './family.js';

export const fleetFamily: Family = {
  functions: {
    beacons: () => import('../beacons/functions.js'),
    schedule: () => import('../schedule/functions.js'),
    cp: () => import('../cp/functions.js'),
    data: () => import('../data-store/functions.js'),
    event: () => import('../event/functions.js'),
    grains: () => import('../grain-store/functions.js'),
    key: () => import('../key/functions.js'),
    mine: () => import('../mine/functions.js'),
    publish: () => import('../publish/functions.js'),
    saltutil: () => import('../saltutil/functions.js'),
  },
  states: {
    event: () => import('../event/states.js'),
    salt: () => import('../orchestration/states.js'),
    saltutil: () => import('../saltutil/states.js'),
    beacon: () => import('../beacons/states.js'),
    schedule: () => import('../schedule/states.js'),
  },
};
