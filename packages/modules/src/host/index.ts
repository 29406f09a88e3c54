export { lookupGroup, lookupUser } from './accounts.js';
export { writeFileAtomically } from './atomic-write.js';
export { download, httpRequest, readBody } from './http-client.js';
export { runProgram } from './run.js';
