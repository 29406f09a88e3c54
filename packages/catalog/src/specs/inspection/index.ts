import type { SpecFamily } from '../family.js';

export const inspectionSpecs: SpecFamily = { functions: {}, states: {} };
