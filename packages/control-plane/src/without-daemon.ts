import type { Config } from '@salt-ts/config/internal';
import { type Data, type Logger, once, SaltError, type Value } from '@salt-ts/core/internal';
import { REQUESTS } from '@salt-ts/transport/internal';
import { FileServer } from './files/file-server.js';
import { passGate } from './gate/gate.js';
import type { Master } from './master.js';
import { withId } from './pillars.js';
import { loadSyncedModules, renderPillar } from './worker-calls.js';

/** The requests whose handlers use no part of a master but its config and its files. */
const STATELESS = /^(master\.options|files\.(environments|manifest|hashes|read|range))$/;

/** Serves a host its files and pillar with no master running, as `salt-ssh` needs. The caller vouches for `id`. */
export function serveWithoutDaemon(
  config: Config,
  log: Logger,
): (id: string, name: string, body: Value) => Promise<Data | undefined> {
  const parts = { config, log, files: new FileServer(config, log) } as Master;
  const loadModules = once(() => loadSyncedModules(config.opts, log));
  return async (id, name, body) => {
    if (STATELESS.test(name)) return passGate(parts, { role: 'minion', id }, name, body);
    if (name === 'grains.push') return null;
    if (name !== 'pillar') throw new SaltError('refused', `salt-ssh has no master to answer "${name.slice(0, 80)}"`);
    const { adopt: _adopt, grains, ...request } = REQUESTS.pillar.body(body, name);
    await loadModules();
    return renderPillar(config.opts, log, { ...request, id, grains: withId(id, grains) });
  };
}
