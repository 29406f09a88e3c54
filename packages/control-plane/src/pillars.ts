import { type Dict, dict, errorCode, learnSecrets, messageOf, Secrets, withSecrets } from '@salt-ts/core/internal';
import type { RequestBody } from '@salt-ts/transport/internal';
import type { Services } from './services.js';

/** A minion's other grains are its own claims, but its id is the session's. */
export function withId(id: string, grains: Dict): Dict {
  return new Map(grains).set('id', id);
}

/** Compiles a minion's pillar in a worker. A failure is listed under `_errors`, and its cause is in the log. */
export async function pillarFor(services: Services, id: string, request: RequestBody<'pillar'>): Promise<Dict> {
  const { config, events, log, store, workers } = services;
  const { adopt, ...rest } = request;
  const grains = withId(id, request.grains);
  const pillar = await workers.run(`minion/${id}`, 'pillar', { ...rest, id, grains }).catch((error: unknown) => {
    if (errorCode(error) === 'busy') throw error;
    log.error(`cannot compile the pillar of ${id}: ${messageOf(error)}`);
    return dict({ _errors: ["The master could not finish this pillar. The master's log says why."] });
  });
  const secrets = learnSecrets(pillar);
  // Targets and rules match on the kept pillar, so it must hold nothing that the minion supplied.
  if (adopt && !request.override?.size && config.flag('minion_data_cache')) {
    await store.setMinionData(id, { grains, pillar });
    events.emit(`minion/refresh/${id}`, { 'Minion data cache refresh': id });
  }
  return secrets.length > 0 ? withSecrets(pillar, new Secrets(secrets)) : pillar;
}
