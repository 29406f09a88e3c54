export { compilePillar } from './compile.js';
export { tracePillar } from './trace.js';
export type * from './types.js';
export { matchPillarTop } from './trace.js';
export { pillarMirrors } from './external/entries.js';
