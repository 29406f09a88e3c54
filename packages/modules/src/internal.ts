export * from './host/index.js';
export * from './registry.js';
export * from './grains/index.js';
export { announceJob, runningJobs, signalTree } from './saltutil/running-jobs.js';
