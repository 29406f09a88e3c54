export { callOnce } from './call-once.js';
export type { Call } from './execute.js';
export { startMinion } from './start-minion.js';
export { runSwarm } from './swarm/run.js';
export { Scheduler } from './scheduler.js';
export { scheduledReturners } from './jobs/order.js';
export { addressOf } from './remote/masters.js';
