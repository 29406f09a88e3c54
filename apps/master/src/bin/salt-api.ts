import { loadApiConfig, startApi } from '@salt-ts/api/internal';
import {
  COMMON_FLAGS,
  DAEMON_FLAGS,
  openLog,
  parseFlags,
  runCommand,
  runDaemon,
  usageError,
} from '@salt-ts/config/internal';

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags({
    name: 'salt-api',
    usage: '[options]',
    summary: 'Serve the REST API of the master on this machine.',
    flags: { ...COMMON_FLAGS, ...DAEMON_FLAGS },
  });
  if (positionals.length > 0) throw usageError('salt-api', `"${positionals[0]}" is not a flag`);
  const config = await loadApiConfig(flags.configDir, overrides);
  const log = openLog(config);
  return runDaemon(config, log, () => startApi(config, log));
});
