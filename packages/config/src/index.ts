import { type Plain, toPlain } from '@salt-ts/core/internal';
import { loadConfig } from './load-config.js';

/** The settings that a daemon would run with: its files over the defaults, with paths under `root_dir`. */
export async function readConfig(role: 'master' | 'minion', configDir?: string): Promise<{ [key: string]: Plain }> {
  return toPlain((await loadConfig(role, { configDir })).opts) as { [key: string]: Plain };
}
