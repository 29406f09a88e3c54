import { startMinion } from '@salt-ts/agent/internal';
import {
  COMMON_FLAGS,
  DAEMON_FLAGS,
  loadConfig,
  openLog,
  parseFlags,
  runCommand,
  runDaemon,
  usageError,
} from '@salt-ts/config/internal';

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags({
    name: 'salt-minion',
    usage: '[options]',
    summary: 'Run the jobs that a master sends.',
    flags: { ...COMMON_FLAGS, ...DAEMON_FLAGS },
  });
  if (positionals.length > 0) throw usageError('salt-minion', `"${positionals[0]}" is not a flag`);
  const config = await loadConfig('minion', { configDir: flags.configDir, overrides });
  const log = openLog(config);
  return runDaemon(config, log, () => startMinion(config, log));
});
