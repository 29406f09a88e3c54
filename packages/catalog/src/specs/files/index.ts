import type { SpecFamily } from '../family.js';

export const filesSpecs: SpecFamily = { functions: {}, states: {} };
