import type { Family } from './family.js';

export const stateFamily: Family = { functions: {}, states: {} };
