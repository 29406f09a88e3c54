import { setFlagsFromString } from 'node:v8';
import { loadConfig, runDaemonCommand } from '@salt-ts/config/internal';
import { startMaster } from '@salt-ts/control-plane/internal';

/** From here on, a small young generation makes each job's garbage outlive it, and costs more than it saves. */
const LARGE_FLEET = 200;

runDaemonCommand({
  name: 'salt-master',
  summary: 'Send jobs to minions, and serve them pillar and files.',
  load: (request) => loadConfig('master', request),
  async start(config, log) {
    let isLarge = false;
    const service = await startMaster(config, log, (size) => {
      if (isLarge || size < LARGE_FLEET) return;
      isLarge = true;
      setFlagsFromString('--semi-space-growth-factor=2 --no-optimize-for-size');
    });
    // A fifth less memory for the same CPU time. It comes last, since V8 then refuses the bundle's code cache.
    if (!isLarge) setFlagsFromString('--semi-space-growth-factor=1 --optimize-for-size');
    return service;
  },
});
