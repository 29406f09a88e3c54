import type { Family } from './family.js';

export const fleetFamily: Family = { functions: {}, states: {} };
