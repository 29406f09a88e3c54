import type { Family } from './family.js';

export const stateFamily: Family = {
  functions: {
    cmd: () => import('../cmd/functions.js'),
    environ: () => import('../environ/functions.js'),
    state: () => import('../state/functions.js'),
  },
  states: {
    cmd: () => import('../cmd/states.js'),
    environ: () => import('../environ/states.js'),
    grains: () => import('../grain-store/states.js'),
    module: () => import('../module/states.js'),
    stateconf: () => import('../test-states/stateconf.js'),
    test: () => import('../test-states/states.js'),
  },
};
