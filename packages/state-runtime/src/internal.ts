export { bindChunk } from '@salt-ts/state-compiler/internal';
export type { Progress } from '@salt-ts/catalog/internal';
export { callState } from './call.js';
export { hasSlots } from './slots.js';
export { runSucceeded } from './success.js';
export { type RunOptions, runStates } from './run.js';
