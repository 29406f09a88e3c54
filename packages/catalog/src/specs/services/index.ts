import type { SpecFamily } from '../family.js';

export const servicesSpecs: SpecFamily = { functions: {}, states: {} };
