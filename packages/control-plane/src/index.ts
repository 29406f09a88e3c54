import { loadConfig, openLog } from '@salt-ts/config/internal';
import { startMaster as start } from './start-master.js';

/** Runs a master in this process, with the config in `configDir`. It listens once this resolves. */
export async function startMaster(configDir?: string): Promise<{ stop(): Promise<void> }> {
  const config = await loadConfig('master', { configDir });
  const service = await start(config, openLog(config));
  return { stop: () => service.stop() };
}
