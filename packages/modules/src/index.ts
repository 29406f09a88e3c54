import { loadConfig } from '@salt-ts/config/internal';
import { type Plain, toPlain } from '@salt-ts/core/internal';
import { collectGrains } from './grains/index.js';

/** This host's grains, with the static ones of the minion whose config is in `configDir`. */
export async function readGrains(configDir?: string): Promise<{ [key: string]: Plain }> {
  const { opts } = await loadConfig('minion', { configDir });
  return toPlain(await collectGrains(opts)) as { [key: string]: Plain };
}
