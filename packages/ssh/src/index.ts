import { loadConfig, openLog } from '@salt-ts/config/internal';
import { selectHosts } from './roster.js';

export interface RosterHost {
  readonly id: string;
  readonly host: string;
  readonly user: string | undefined;
  readonly port: number | undefined;
}

/** The hosts that `salt-ssh` would reach for a compound target, by the roster of the master in `configDir`. */
export async function readRoster(target: string, configDir?: string): Promise<RosterHost[]> {
  const config = await loadConfig('master', { configDir });
  const hosts = await selectHosts(config, openLog(config), { tgt: target, tgt_type: 'compound' });
  return hosts.map(({ id, host = id, user, port }) => ({ id, host, user, port }));
}
