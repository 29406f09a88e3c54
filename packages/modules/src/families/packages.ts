import type { Family } from './family.js';

export const packagesFamily: Family = { functions: {}, states: {} };
