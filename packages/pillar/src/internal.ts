export { compilePillar } from './compile.js';
export { tracePillar } from './trace.js';
export type * from './types.js';
export { matchPillarTop } from './trace.js';
export { externalEntries, pillarMirrors } from './external/entries.js';
export { EXTERNAL_PILLARS } from './external/index.js';
