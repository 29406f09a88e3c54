import { openLog } from '@salt-ts/config/internal';
import { startApi as start } from './server.js';
import { loadApiConfig } from './settings.js';

/** Serves the REST API in this process, by the master's config in `configDir`. It listens once this resolves. */
export async function startApi(configDir?: string): Promise<{ stop(): Promise<void> }> {
  const config = await loadApiConfig(configDir);
  const service = await start(config, openLog(config));
  return { stop: () => service.stop() };
}
