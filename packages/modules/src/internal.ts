export * from './host/index.js';
export * from './registry.js';
