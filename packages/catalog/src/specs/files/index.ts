import type { SpecFamily } from '../family.js';

export { default as fileStateSpecs } from './file-states.js';

export const filesSpecs: SpecFamily = { functions: {}, states: { file: () => import('./file-states.js') } };
