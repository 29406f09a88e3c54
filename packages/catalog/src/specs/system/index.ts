import type { SpecFamily } from '../family.js';

export const systemSpecs: SpecFamily = { functions: {}, states: {} };
