import type { Family } from './family.js';

export const fleetFamily: Family = {
  functions: {
    cp: () => import('../cp/functions.js'),
    event: () => import('../event/functions.js'),
    grains: () => import('../grain-store/functions.js'),
    key: () => import('../key/functions.js'),
    mine: () => import('../mine/functions.js'),
    saltutil: () => import('../saltutil/functions.js'),
  },
  states: {},
};
