import { setFlagsFromString } from 'node:v8';
import { loadConfig, runDaemonCommand } from '@salt-ts/config/internal';
import { startMaster } from '@salt-ts/control-plane/internal';

runDaemonCommand({
  name: 'salt-master',
  summary: 'Send jobs to minions, and serve them pillar and files.',
  load: (request) => loadConfig('master', request),
  async start(config, log) {
    const service = await startMaster(config, log);
    // A fifth less memory for the same CPU time. It comes last, since V8 then refuses the bundle's code cache.
    setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
    return service;
  },
});
