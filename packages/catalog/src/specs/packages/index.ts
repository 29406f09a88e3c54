import type { SpecFamily } from '../family.js';

export const packagesSpecs: SpecFamily = { functions: {}, states: {} };
