import type { Config } from '@salt-ts/config/internal';
import { readRoots, rootsFileClient } from '@salt-ts/fileserver/internal';
import type { Backend } from './minion.js';

/** Files and pillar from this machine's own roots. */
export function localBackend(config: Config): Backend {
  const { opts } = config;
  return {
    files: () => rootsFileClient(readRoots(opts, 'file_roots'), opts),
    async compilePillar(minion, request) {
      const { compilePillar } = await import('@salt-ts/pillar/internal');
      const subject = { opts, id: config.text('id'), grains: await minion.grains(), log: minion.log };
      return compilePillar({ ...subject, ...minion.modules }, request);
    },
  };
}
