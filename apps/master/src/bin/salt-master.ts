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
import { startMaster } from '@salt-ts/control-plane/internal';

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags({
    name: 'salt-master',
    usage: '[options]',
    summary: 'Send jobs to minions, and serve them pillar and files.',
    flags: { ...COMMON_FLAGS, ...DAEMON_FLAGS },
  });
  if (positionals.length > 0) throw usageError('salt-master', `"${positionals[0]}" is not a flag`);
  const config = await loadConfig('master', { configDir: flags.configDir, overrides });
  const log = openLog(config);
  return runDaemon(config, log, () => startMaster(config, log));
});
