import type { Target } from '@salt-ts/client/internal';
import type { JobOrder } from '@salt-ts/transport/internal';
import type { Services } from '../services.js';
import type { Targets } from '../targets/targets.js';

/** Anyone can make a key pending, so only this many are named. */
const MAX_NAMED = 100;

/** The ids with a pending or rejected key that a target would choose. Only their ids are known, not their grains. */
export async function unacceptedMatches(
  { keys }: Services,
  targets: Targets,
  target: Target,
  match: JobOrder['match'],
): Promise<string[]> {
  if (match) return [];
  const among = [...keys.list('pending'), ...keys.list('rejected')];
  if (among.length === 0) return [];
  const accepted = new Set(keys.list('accepted'));
  const { minions } = await targets.select(target, { among: among.filter((id) => !accepted.has(id)) });
  return minions.slice(0, MAX_NAMED);
}
