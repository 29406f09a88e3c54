import type { Family } from './family.js';

export const systemFamily: Family = { functions: {}, states: {} };
