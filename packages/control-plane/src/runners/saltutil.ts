import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Data, dict, type Value } from '@salt-ts/core/internal';
import { implementRunners, type RunnerContext } from './runner.js';

const sync = (what: string) => ({
  doc: `Copy the code in the tree's ${what} to the master, for pillar, reactors and orchestration. List what changed.`,
  params: {
    saltenv: p.strings('The environments.').default('base'),
    extmod_whitelist: p.any('Copy only these modules: a list, or lists by kind.').optional(),
    extmod_blacklist: p.any('Leave these modules out.').optional(),
  },
});

const specs = defineSpecs('saltutil', {
  sync_all: sync('_modules, _states, _grains and _utils'),
  sync_modules: sync('_modules'),
  sync_states: sync('_states'),
  sync_grains: sync('_grains'),
  sync_utils: sync('_utils'),
});

const inWorker =
  (fun: string) =>
  ({ master }: RunnerContext, args: Record<string, Data | undefined>): Promise<Value> =>
    master.workers.run('call/saltutil.sync', 'call', { fun, args: [], kwargs: dict(args) });

export default implementRunners(specs, {
  sync_all: inWorker(specs.sync_all.name),
  sync_modules: inWorker(specs.sync_modules.name),
  sync_states: inWorker(specs.sync_states.name),
  sync_grains: inWorker(specs.sync_grains.name),
  sync_utils: inWorker(specs.sync_utils.name),
});
