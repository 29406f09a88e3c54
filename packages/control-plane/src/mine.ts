import { type Dict, messageOf } from '@salt-ts/core/internal';
import type { RequestBody } from '@salt-ts/transport/internal';
import type { Master } from './master.js';
import type { MineEntry } from './store/store.js';

/** A reader's patterns would let it guess other minions' pillar a letter at a time, so it gets exact matches only. */
export const TYPES_FOR_MINIONS = new Map([
  ['pillar', 'pillar_exact'],
  ['pillar_pcre', 'pillar_exact'],
  ['compound', 'compound_pillar_exact'],
]);

/** Each name with the values of the targeted minions. `reader` is the asking minion; an operator reads everything. */
export async function readMine(
  master: Master,
  { tgt, tgt_type, names }: RequestBody<'mine.get'>,
  reader?: string,
): Promise<Dict> {
  const options = { onlyKnown: true, owner: reader === undefined ? 'operators' : `minion/${reader}` };
  const type = reader === undefined ? tgt_type : (TYPES_FOR_MINIONS.get(tgt_type) ?? tgt_type);
  const { minions } = await master.targets.select({ tgt, tgt_type: type }, options);

  const verdicts = new Map<string, boolean>();
  const mayRead = async ({ allow_tgt, allow_tgt_type = 'glob' }: MineEntry): Promise<boolean> => {
    if (reader === undefined || allow_tgt === undefined) return true;
    const key = JSON.stringify([allow_tgt, allow_tgt_type]);
    if (verdicts.has(key)) return verdicts.get(key) === true;
    try {
      const allowed = await master.targets.select(
        { tgt: allow_tgt, tgt_type: allow_tgt_type },
        { ...options, among: [reader] },
      );
      verdicts.set(key, allowed.minions.length > 0);
    } catch (error) {
      master.log.warning(`a mine entry is withheld, because its allow_tgt fails: ${messageOf(error)}`);
      verdicts.set(key, false);
    }
    return verdicts.get(key) === true;
  };

  const result: Dict = new Map();
  for (const name of names) {
    const entries = await master.store.mineByName(name);
    const values: Dict = new Map();
    for (const id of minions) {
      const entry = entries.get(id);
      if (entry && (await mayRead(entry))) values.set(id, entry.value);
    }
    if (values.size > 0) result.set(name, values);
  }
  return result;
}
