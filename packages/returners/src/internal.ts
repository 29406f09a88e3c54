export { findSender } from './registry.js';
export { Returners } from './returners.js';
