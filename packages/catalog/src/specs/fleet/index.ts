import type { SpecFamily } from '../family.js';

export const fleetSpecs: SpecFamily = { functions: {}, states: {} };
