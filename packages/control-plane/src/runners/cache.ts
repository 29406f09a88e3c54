import { defineSpecs, p } from '@salt-ts/catalog/internal';
import type { Dict, Value } from '@salt-ts/core/internal';
import type { MinionDataKind } from '../store/store.js';
import { implementRunners, type RunnerContext } from './runner.js';
import { targetOf, tgt, tgt_type } from './targeted.js';

const params = { tgt, tgt_type };

const specs = defineSpecs('cache', {
  grains: { doc: 'The grains that the master has kept for each minion.', params },
  pillar: { doc: 'The pillar that each minion last took.', params },
  mine: { doc: "Each minion's mine.", params },
  clear_grains: { doc: 'Forget the kept grains.', params },
  clear_pillar: { doc: 'Forget the kept pillar.', params },
  clear_mine: { doc: 'Empty the mine.', params },
  clear_mine_func: {
    doc: 'Drop one entry of the mine.',
    params: { ...params, clear_mine_func_flag: p.string('Its name.') },
  },
  clear_all: { doc: 'Forget grains, pillar and mine.', params },
});

type Run<T> = (context: RunnerContext, target: { tgt: Value; tgt_type: string }) => Promise<T>;

const show =
  (kind: MinionDataKind): Run<Dict> =>
  async ({ master: { store, targets } }, target) => {
    const found: Dict = new Map();
    for (const id of (await targets.select(targetOf(target), { onlyKnown: true })).minions) {
      if (kind === 'mine') found.set(id, new Map((await store.mineOf(id)).map(({ name, value }) => [name, value])));
      else
        found.set(
          id,
          (await store.minionData(id, { grains: kind === 'grains', pillar: kind === 'pillar' }))[kind] ?? new Map(),
        );
    }
    return found;
  };

const clear =
  (...kinds: MinionDataKind[]): Run<boolean> =>
  async ({ master: { store, targets } }, target) => {
    const { minions } = await targets.select(targetOf(target), { onlyKnown: true });
    await Promise.all(minions.map((id) => store.forget(id, kinds)));
    return true;
  };

export default implementRunners(specs, {
  grains: show('grains'),
  pillar: show('pillar'),
  mine: show('mine'),
  clear_grains: clear('grains'),
  clear_pillar: clear('pillar'),
  clear_mine: clear('mine'),
  async clear_mine_func({ master: { store, targets } }, args) {
    const { minions } = await targets.select(targetOf(args), { onlyKnown: true });
    await Promise.all(minions.map((id) => store.deleteMine(id, args.clear_mine_func_flag)));
    return true;
  },
  clear_all: clear('grains', 'pillar', 'mine'),
});
