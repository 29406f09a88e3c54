import { pickPaths } from '@salt-ts/config/internal';
import { deepCopy, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import type { PillarJob } from '../environment.js';

/** What the minion has sent by `pass_to_ext_pillars`, as far as `include` lets it in. */
export async function extraMinionDataPillar({ extra = new Map() }: PillarJob, settings: Value): Promise<Value> {
  const include = isDict(settings) && settings.size === 1 ? settings.get('include') : undefined;
  if (include === '*' || include === '<all>') return deepCopy(extra);
  if (!Array.isArray(include)) throw new SaltError('bad-config', 'it takes only "include": a list of keys, or "*"');
  return pickPaths(extra, include.map(str));
}
