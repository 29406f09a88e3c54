import type { Family } from './family.js';

export const filesFamily: Family = {
  functions: {
    archive: () => import('../archive/functions.js'),
    file: () => import('../file/functions/index.js'),
    git: () => import('../git/functions.js'),
    ini: () => import('../ini/functions.js'),
    temp: () => import('../temp/functions.js'),
  },
  states: {
    archive: () => import('../archive/states.js'),
    file: () => import('../file/states/index.js'),
    git: () => import('../git/states.js'),
    ini: () => import('../ini/states.js'),
  },
};
