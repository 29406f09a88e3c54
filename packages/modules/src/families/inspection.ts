import type { Family } from './family.js';

export const inspectionFamily: Family = { functions: {}, states: {} };
