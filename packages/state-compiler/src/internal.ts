export { bindChunk, declares, lacksArgument } from './arguments.js';
export { compileStates } from './compile-states.js';
export { matchTop } from './top.js';
export type * from './types.js';
export * from './graph/index.js';
export * from './offline/index.js';
export * from './lint/index.js';
