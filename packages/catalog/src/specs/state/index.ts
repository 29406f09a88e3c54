import type { SpecFamily } from '../family.js';

export const stateSpecs: SpecFamily = { functions: {}, states: {} };
