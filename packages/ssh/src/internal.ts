export { afterKeyDeploy } from './key-deploy.js';
export { runAndReport } from './report.js';
export { ROSTER_ENTRY, selectHosts } from './roster.js';
export { rosterHosts } from './roster-file.js';
export { agentJob, rawCommand } from './run-on-hosts.js';
export type { AgentCode } from './runtime.js';
