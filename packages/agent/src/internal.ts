export { callOnce } from './call-once.js';
export type { Call } from './execute.js';
export { startMinion } from './start-minion.js';
