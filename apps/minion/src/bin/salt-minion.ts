import { startMinion } from '@salt-ts/agent/internal';
import { loadConfig, runDaemonCommand } from '@salt-ts/config/internal';

runDaemonCommand({
  name: 'salt-minion',
  summary: 'Run the jobs that a master sends.',
  load: (request) => loadConfig('minion', request),
  start: startMinion,
});
