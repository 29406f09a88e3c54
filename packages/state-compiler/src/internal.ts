export type * from './types.js';
export * from './graph/index.js';
