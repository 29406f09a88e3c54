import type { Dict, Logger } from '@salt-ts/core/internal';
import type { Config } from './config.js';
import { runDaemon, type Service } from './daemon.js';
import { parseFlags, usageError } from './flags.js';
import type { ConfigRequest } from './load-config.js';
import { openLog } from './log.js';
import { runCommand } from './run-command.js';
import { COMMON_FLAGS, DAEMON_FLAGS } from './shared-flags.js';

export interface DaemonCommand {
  readonly name: string;
  readonly summary: string;
  readonly load: (request: ConfigRequest & { readonly overrides: Dict }) => Promise<Config>;
  readonly start: (config: Config, log: Logger) => Promise<Service>;
}

/** The whole of a daemon's command: its flags, its config, its log and its life. */
export function runDaemonCommand({ name, summary, load, start }: DaemonCommand): void {
  runCommand(async () => {
    const command = { name, usage: '[options]', summary, flags: { ...COMMON_FLAGS, ...DAEMON_FLAGS } };
    const { flags, positionals, overrides } = await parseFlags(command);
    if (positionals.length > 0) throw usageError(name, `"${positionals[0]}" is not a flag`);
    const config = await load({ configDir: flags.configDir, overrides });
    const log = openLog(config);
    return runDaemon(config, log, () => start(config, log));
  });
}
