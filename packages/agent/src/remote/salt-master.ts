import { type Config, openLog } from '@salt-ts/config/internal';
import type { Dict, Logger } from '@salt-ts/core/internal';
import { collectGrains } from '@salt-ts/modules/internal';
import { dialSaltMaster, type SaltDialOptions } from '@salt-ts/salt-protocol/internal/minion';
import type { MasterSession } from '@salt-ts/transport/internal';

/** A session in Salt's protocol, or undefined when the master speaks ours. */
export async function dialSalt(config: Config, options: SaltDialOptions): Promise<MasterSession | undefined> {
  return dialSaltMaster(config, { ...options, autosignGrains: await autosignGrains(config, options.log) });
}

async function autosignGrains(config: Config, log: Logger | undefined): Promise<Dict | undefined> {
  const names = config.texts('autosign_grains');
  if (names.length === 0) return undefined;
  const grains = await collectGrains(config.opts, log ?? openLog(config));
  return new Map(names.map((name) => [name, grains.get(name) ?? null]));
}
