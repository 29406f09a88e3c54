import type { PillarRequest } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import type { Dict } from '@salt-ts/core/internal';
import { configuredFiles, rememberingFileClient } from '@salt-ts/fileserver/internal';
import type { Backend, Minion } from './minion.js';

/** Files and pillar from this machine's own roots. */
export function localBackend(config: Config): Backend {
  const { opts } = config;
  const compile = async (minion: Minion, request: PillarRequest, current?: Dict): Promise<Dict> => {
    const { compilePillar } = await import('@salt-ts/pillar/internal');
    const scope = { opts, id: config.text('id'), grains: await minion.grains(), log: minion.log, current };
    return compilePillar({ ...scope, ...minion.modules }, request);
  };
  // As in Salt, every compile but the first shows templates the minion's pillar. Masterless trees lean on that.
  const compileAgain: Backend['compilePillar'] = async (minion, request) =>
    compile(minion, request, await minion.pillar());
  return {
    files: (log) => rememberingFileClient(configuredFiles(opts, log)),
    compilePillar: compileAgain,
    ownPillar: (minion, request, which) => (which === 'current' ? compile : compileAgain)(minion, request),
  };
}
