import { setFlagsFromString } from 'node:v8';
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
  return runDaemon(config, log, async () => {
    const service = await startMaster(config, log);
    // A fifth less memory for the same CPU time. It comes last, since V8 then refuses the bundle's code cache.
    setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
    return service;
  });
});
