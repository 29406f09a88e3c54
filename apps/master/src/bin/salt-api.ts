import { loadApiConfig, startApi } from '@salt-ts/api/internal';
import { runDaemonCommand } from '@salt-ts/config/internal';

runDaemonCommand({
  name: 'salt-api',
  summary: 'Serve the REST API of the master on this machine.',
  load: ({ configDir, overrides }) => loadApiConfig(configDir, overrides),
  start: startApi,
});
