import { implementStates, pending, phases, type Phases, saltutilStateSpecs } from '@salt-ts/catalog/internal';
import { truthy } from '@salt-ts/core/internal';
import { type SyncRequest, syncTree } from '../plugins/sync.js';
import { TREE_KINDS, type TreeKind } from '../plugins/synced.js';

function syncing(kinds: readonly TreeKind[]): Phases<SyncRequest> {
  return phases({
    inspect: () => undefined,
    plan: () => pending(null, `Would sync ${kinds.join(', ')}`),
    async apply(context, request: SyncRequest) {
      const changes = new Map([...(await syncTree(context, request, kinds))].filter(([, names]) => truthy(names)));
      return { result: true, changes, comment: changes.size > 0 ? 'Synced' : 'Nothing to sync' };
    },
  });
}

export default implementStates(saltutilStateSpecs, {
  sync_all: syncing(TREE_KINDS),
  sync_modules: syncing(['modules']),
  sync_states: syncing(['states']),
  sync_grains: syncing(['grains']),
  sync_utils: syncing(['utils']),
});
