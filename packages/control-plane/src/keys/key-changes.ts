import type { LocalBody } from '@salt-ts/client/internal';
import { SaltError } from '@salt-ts/core/internal';
import type { Master } from '../master.js';

/** Acts on keys that have just been changed. */
export async function applyKeyChanges(
  master: Master,
  { ids, act, keepData }: LocalBody<'keys.changed'>,
): Promise<void> {
  const [overtaken] = await Promise.all([master.keys.save(ids), master.keys.refresh(ids)]);
  const changed = ids.filter((id) => !overtaken.includes(id));
  for (const id of changed) {
    master.admission.enforce(id);
    master.events.emit('salt/key', { result: true, act, id });
  }
  if (act !== 'accept') await forgetStrangers(master, changed, keepData);
  if (overtaken.length > 0) throw changedElsewhere(overtaken);
}

export function changedElsewhere(ids: readonly string[]): SaltError {
  return new SaltError('key-changed', `the key of ${ids.join(', ')} was changed on another master, and is left alone`);
}

/** Drops the waiting jobs, grains, pillar and mine of those ids that have no accepted key, so that no successor inherits them. */
export async function forgetStrangers(
  { config, jobs, keys, store }: Master,
  ids: readonly string[],
  keepData = false,
): Promise<void> {
  await keys.refresh(ids);
  const accepted = new Set(keys.list('accepted'));
  const strangers = ids.filter((id) => !accepted.has(id));
  await Promise.all(strangers.map((id) => jobs.abandon(id)));
  if (keepData || config.flag('preserve_minion_cache')) return;
  await Promise.all(strangers.map((id) => store.forget(id, ['grains', 'pillar', 'mine'])));
}
