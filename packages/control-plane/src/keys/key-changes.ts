import type { LocalBody } from '@salt-ts/client/internal';
import type { Master } from '../master.js';

/** Acts on key files that have just been changed. */
export async function applyKeyChanges(
  master: Master,
  { ids, act, keepData }: LocalBody<'keys.changed'>,
): Promise<void> {
  await master.keys.save(ids);
  for (const id of ids) {
    master.admission.enforce(id);
    master.events.emit('salt/key', { result: true, act, id });
  }
  if (act !== 'accept' && !keepData) await forgetStrangers(master, ids);
}

/** Drops the waiting jobs, grains, pillar and mine of those ids that have no accepted key, so that no successor inherits them. */
export async function forgetStrangers({ config, jobs, keys, store }: Master, ids: readonly string[]): Promise<void> {
  const accepted = new Set(keys.list('accepted'));
  const strangers = ids.filter((id) => !accepted.has(id));
  await Promise.all(strangers.map((id) => jobs.abandon(id)));
  if (config.flag('preserve_minion_cache')) return;
  await Promise.all(strangers.map((id) => store.forget(id, ['grains', 'pillar', 'mine'])));
}
