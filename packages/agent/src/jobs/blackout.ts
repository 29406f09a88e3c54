import { type Dict, SaltError, truthy } from '@salt-ts/core/internal';
import type { Minion } from '../minion.js';

/** Refuses a master's job while pillar or a grain sets `minion_blackout`. A light job does not wait for the pillar. */
export async function checkBlackout(minion: Minion, funs: readonly string[], isLight: boolean): Promise<void> {
  const pillar = minion.knownPillar ?? (isLight ? undefined : await minion.pillar().catch(() => undefined));
  const holders = [pillar, await minion.grains()].filter((data): data is Dict => truthy(data?.get('minion_blackout')));
  for (const holder of holders) {
    const allowed = [holder.get('minion_blackout_whitelist'), 'saltutil.refresh_pillar'].flat();
    const barred = funs.find((fun) => !allowed.includes(fun));
    if (barred === undefined) continue;
    throw new SaltError('blackout', `the minion is in blackout mode, so it does not run ${barred}`, {
      help: 'unset minion_blackout and run saltutil.refresh_pillar, or add the function to minion_blackout_whitelist',
    });
  }
}
