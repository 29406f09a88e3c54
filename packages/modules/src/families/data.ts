import type { Family } from './family.js';

export const dataFamily: Family = { functions: {}, states: {} };
