import type { Context } from '@salt-ts/catalog/internal';
import { readConfigFile } from '@salt-ts/config/internal';
import { type Dict, isDict, str } from '@salt-ts/core/internal';
import { dumpYaml } from '@salt-ts/renderer/internal';
import { staticGrainsPath } from '../grains/index.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { minionOf } from '../saltutil/minion-services.js';

let lastEdit: Promise<unknown> = Promise.resolve();

/** Runs edits one after another, so that two jobs at once cannot lose each other's change. */
export function inTurn<T>(edit: () => Promise<T>): Promise<T> {
  const turn = lastEdit.then(edit);
  lastEdit = turn.catch(() => {});
  return turn;
}

/** Writes top-level grains to the static file, and has the minion take them up. A file that cannot be read is kept. */
export async function storeGrains(
  context: Context,
  grains: Dict,
  destructive: boolean,
  refreshPillar = true,
): Promise<Dict> {
  const minion = minionOf(context);
  const path = staticGrainsPath(context.opts);
  const stored = readConfigFile(path)?.settings ?? new Map();
  for (const [key, value] of grains) {
    if (value === null && destructive) stored.delete(key);
    else stored.set(key, value);
  }
  await writeFileAtomically(path, dumpYaml(stored, { flowStyle: false, sortKeys: true }));
  const configured = context.opts.get('grains');
  const overridden = [...grains.keys()].filter((key) => isDict(configured) && configured.has(key));
  await minion.refreshGrains(new Map(overridden.map((key) => [key, stored.get(key)])));
  for (const key of overridden) {
    context.log.warning(`the config sets the grain ${str(key)} too, and its value wins once this job is over`);
  }
  if (refreshPillar) await minion.refreshPillar();
  return grains;
}
