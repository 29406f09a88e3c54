import type { SpecFamily } from '../family.js';

export const dataSpecs: SpecFamily = { functions: {}, states: {} };
