export type { KeyState } from './keys/key-store.js';
export { KeyTool } from './keys/key-tool.js';
export { RemoteKeyTool } from './keys/remote-key-tool.js';
export { runnerDocs } from './runners/registry.js';
export { callRunnerWithoutDaemon } from './runners/without-daemon.js';
export { startMaster } from './start-master.js';
export { serveWithoutDaemon } from './without-daemon.js';
export { contextOnMaster } from './worker-calls.js';
