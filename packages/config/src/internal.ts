export { Config } from './config.js';
export { readConfigFile } from './config-files.js';
export { runDaemon, type Service } from './daemon.js';
export { type Command, type Flag, type FlagTable, type ParsedFlags, parseFlags, usageError } from './flags.js';
export { type ConfigRequest, loadConfig } from './load-config.js';
export { openLog } from './log.js';
export { runCommand } from './run-command.js';
export { COMMON_FLAGS, DAEMON_FLAGS, OUTPUT_FLAGS } from './shared-flags.js';
