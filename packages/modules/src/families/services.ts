import type { Family } from './family.js';

export const servicesFamily: Family = { functions: {}, states: {} };
