export * from './chunk.js';
export * from './cycles.js';
export * from './graph.js';
export * from './keywords.js';
export * from './listeners.js';
export * from './schedule.js';
export type { StateNode } from './state-index.js';
