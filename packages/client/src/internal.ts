export { MasterClient, operatorName } from './master-client.js';
export * from './protocol.js';
export { socketAddress } from './socket-path.js';
export { copyFiles } from './commands/copy-files.js';
export { printDocumentation } from './commands/job-report.js';
export { jobFromWords, typedArguments } from './commands/job-words.js';
export { proseWriter } from './commands/prose.js';
export { rosterHosts } from './commands/roster.js';
export { previewTarget, runJob, startJob } from './commands/run-job.js';
