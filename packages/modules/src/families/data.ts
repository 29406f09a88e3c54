import { loadNaclFunctions } from '@salt-ts/catalog/internal';
import type { Family } from './family.js';

export const dataFamily: Family = {
  functions: {
    hashutil: () => import('../hashutil/functions.js'),
    nacl: loadNaclFunctions,
    test: () => import('../inspection/provider.js'),
  },
  states: {},
};
