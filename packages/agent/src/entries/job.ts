import { Socket } from 'node:net';
import { Config, openLog, runCommand } from '@salt-ts/config/internal';
import { type Dict, knownSecrets, type SaltError, type Value } from '@salt-ts/core/internal';
import { LIMITS, PUSHES, s, Session, StreamLink } from '@salt-ts/transport/internal';
import { isWanted, type Order, runOrder, unsendable } from '../jobs/order.js';
import { Spool } from '../jobs/spool.js';
import { localBackend } from '../local-backend.js';
import { type Backend, Minion } from '../minion.js';
import { type AskMaster, remoteBackend } from '../remote/backend.js';
import { progressToMaster } from '../jobs/progress.js';

const DAEMON_FD = 3;
const BRIEFING = s.record({
  order: PUSHES.job,
  origin: s.optional(s.text),
  schedule: s.optional(s.text),
  opts: s.dict,
  grains: s.dict,
  spool: s.text,
  secrets: s.list(s.text),
  masters: s.list(s.text),
});

// A state run may restart the daemon that started it, so this process can finish alone.
runCommand(async () => {
  const daemon = new Session(new StreamLink(new Socket({ fd: DAEMON_FD }), LIMITS.messageBytes));
  const sent = await new Promise<Value | undefined>((resolve) => {
    daemon.onMessage((_name, body) => resolve(body));
    daemon.onClose(() => resolve(undefined));
  });
  if (sent === undefined) return;
  const briefing = BRIEFING(sent, 'the briefing');
  for (const secret of briefing.secrets) knownSecrets.add(secret);
  const config = new Config(briefing.opts);

  /** Asks the daemon, or does `alone` once it is gone. */
  const viaDaemon = async <T>(asking: () => Promise<T>, alone: () => Promise<T>): Promise<T> =>
    asking().catch((error: unknown) => (daemon.isOpen ? Promise.reject(error as SaltError) : alone()));

  let own: Promise<AskMaster> | undefined;
  const askMaster: AskMaster = (name, body) =>
    viaDaemon(
      () => daemon.request(name, body),
      async () => {
        own ??= import('../jobs/orphan.js').then(({ askingAlone }) => askingAlone(config, briefing.masters));
        return (await own)(name, body);
      },
    );
  const remote = briefing.masters.length > 0 ? remoteBackend(config, askMaster, false) : localBackend(config);
  const backend: Backend = {
    ...remote,
    askDaemon: (request, body) => daemon.request('daemon.routine', { request, body }),
    ownPillar: (minion, request, which) =>
      viaDaemon(
        () => daemon.request('daemon.pillar', which) as Promise<Dict>,
        () => remote.ownPillar(minion, request, which),
      ),
    async grainsRefreshed() {
      await viaDaemon(
        () => daemon.request('daemon.refresh-grains'),
        async () => null,
      );
    },
  };

  const order = { ...briefing.order, origin: briefing.origin, schedule: briefing.schedule } as Order;
  const minion = new Minion(config, openLog(config), backend, briefing.grains);
  if (order.progress) minion.onProgress = progressToMaster(askMaster, order.jid);
  const result = await runOrder(minion, order);
  try {
    await daemon.request('daemon.finished', result);
  } catch (error) {
    if (daemon.isOpen) return void (await daemon.request('daemon.finished', unsendable(result, error)));
    if (isWanted(order, result) && briefing.masters.length > 0) {
      const { returnAlone } = await import('../jobs/orphan.js');
      await returnAlone(result, new Spool(briefing.spool), askMaster, minion.log);
    }
    const returning = new (await import('../returning.js')).Returning(minion, backend.askMaster);
    returning.copy(order, result);
    await returning.close();
  }
});
