import type { Family } from './family.js';

export const systemFamily: Family = {
  functions: {
    group: () => import('../accounts/group-functions.js'),
    service: () => import('../service/functions.js'),
    shadow: () => import('../accounts/shadow-functions.js'),
    user: () => import('../accounts/user-functions.js'),
  },
  states: {
    group: () => import('../accounts/group-states.js'),
    service: () => import('../service/states.js'),
    user: () => import('../accounts/user-states.js'),
  },
};
