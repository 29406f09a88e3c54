export { bindChunk } from './arguments.js';
export type { Progress } from './ledger.js';
export { type RunOptions, runStates } from './run.js';
