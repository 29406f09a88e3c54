export * from './jinja/index.js';
export type * from './types.js';
export * from './yaml/index.js';
