import type { MinionServices } from '@salt-ts/catalog/internal';
import { type Config, pickPaths } from '@salt-ts/config/internal';
import { ask } from '@salt-ts/transport/internal';
import { localBackend } from '../local-backend.js';
import type { Backend } from '../minion.js';
import { RemoteFiles } from './files.js';

export type AskMaster = NonNullable<MinionServices['askMaster']>;

/**
 * A minion that has a master. With `file_client: local` it still reads its own files and pillar.
 * `adopt` is for the daemon alone, whose pillar is the one that the master should target by.
 */
export function remoteBackend(config: Config, askMaster: AskMaster, adopt: boolean): Backend {
  const grainsRefreshed: Backend['grainsRefreshed'] = async (grains) => {
    await ask(askMaster, 'grains.push', { grains });
  };
  if (config.text('file_client') === 'local') return { ...localBackend(config), askMaster, grainsRefreshed };
  const passed = config.texts('pass_to_ext_pillars');
  const extra = passed.length > 0 ? pickPaths(config.opts, passed) : undefined;
  return {
    askMaster,
    grainsRefreshed,
    files: () => new RemoteFiles(askMaster, config.text('cachedir')),
    stateOptions: () => ask(askMaster, 'master.options', {}),
    compilePillar: async (minion, request) =>
      ask(askMaster, 'pillar', { ...request, grains: await minion.grains(), extra }),
    ownPillar: async (minion, request) =>
      ask(askMaster, 'pillar', { ...request, grains: await minion.grains(), extra, adopt }),
  };
}
