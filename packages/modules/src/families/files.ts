import type { Family } from './family.js';

export const filesFamily: Family = { functions: {}, states: {} };
