export * from './host/index.js';
export * from './registry.js';
export * from './grains/index.js';
