import { type Config, type Service, warnOfSettings } from '@salt-ts/config/internal';
import type { Logger } from '@salt-ts/core/internal';
import { loadKeyPair } from '@salt-ts/transport/internal';
import { whileInTouch } from './cluster/while-in-touch.js';
import { startFetching } from './files/fetching.js';
import { hasUsers, listenLocally } from './gate/local-socket.js';
import { listenToMinions } from './gate/minion-ports.js';
import { Rates } from './gate/rates.js';
import { forgetStrangers } from './keys/key-changes.js';
import { openMaster } from './master.js';
import { startPresenceEvents } from './presence-events.js';
import { startUpkeep } from './upkeep.js';

const RETURNER_SETTINGS = ['event_return', 'master_job_cache', 'ext_job_cache', 'schedule'];

/**
 * Starts a master. If any part cannot start, those before it are stopped again.
 * `onFleetSize` is told how many minions are connected, as they come and go.
 */
export async function startMaster(config: Config, log: Logger, onFleetSize?: (size: number) => void): Promise<Service> {
  if (config.port('publish_port') === config.port('ret_port'))
    throw config.invalid('ret_port', 'must differ from publish_port');
  await warnOfSettings(config, log, 'master');
  if (config.flag('plugins')) (await import('./runners/plugged.js')).overlayRunners(config);
  const stops: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    for (const stopPart of stops.splice(0).reverse()) await stopPart();
  };
  const keep = <T extends { close(): Promise<void> }>(part: T): T => {
    stops.push(() => part.close());
    return part;
  };
  try {
    // Before our own key is made, so that an RSA key gets the name under which Salt's master looks for it.
    const salt = config.flag('salt_protocol') ? await import('./gate/salt-minions.js') : undefined;
    const saltOptions = salt && (await (await import('./gate/salt-options.js')).loadSaltOptions(config));
    const keyPair = await loadKeyPair(config.text('pki_dir'), 'master');
    const master = keep(await openMaster(config, log));
    if (master.cluster) stops.push(await master.cluster.join(master));
    master.keys.createFolders();
    master.presence.on('change', () => onFleetSize?.(master.presence.size));
    await forgetStrangers(master, await master.store.knownMinions());
    if (RETURNER_SETTINGS.some((key) => config.flag(key)))
      stops.push(await (await import('./returning.js')).startReturning(master));
    // Before any minion is let in, so that its first event finds the reactor.
    stops.push(master.reactor.start(master));
    const saltServer = saltOptions && salt?.openSaltServer(master, saltOptions, new Rates(config, log));
    keep(await whileInTouch(master, () => listenToMinions(master, keyPair, 'publish_port', saltServer)));
    keep(await whileInTouch(master, () => listenToMinions(master, keyPair, 'ret_port', saltServer)));
    stops.push(() => master.cluster?.beginLeaving());
    keep(await listenLocally(master, 'operators'));
    if (hasUsers(master)) keep(await listenLocally(master, 'users'));
    stops.push(() => master.access.unixKeys.withdrawAll());
    stops.push(master.admission.watchFiles(), startUpkeep(master), startPresenceEvents(master));
    stops.push(await startFetching(master));
    if (config.dict('schedule').size > 0) stops.push((await import('./schedule.js')).startSchedule(master));
  } catch (error) {
    await stop();
    throw error;
  }
  log.info(
    `listening on ${config.text('interface')}, ports ${config.port('publish_port')} and ${config.port('ret_port')}`,
  );
  return { stop };
}
