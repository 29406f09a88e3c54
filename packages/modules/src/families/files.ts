import type { Family } from './family.js';

export const filesFamily: Family = { functions: {}, states: { file: () => import('../file/states/index.js') } };
