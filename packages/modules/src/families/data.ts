import type { Family } from './family.js';

export const dataFamily: Family = {
  functions: { hashutil: () => import('../hashutil/functions.js'), test: () => import('../inspection/provider.js') },
  states: {},
};
