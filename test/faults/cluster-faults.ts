import { setTimeout as sleep } from 'node:timers/promises';
import { CLUSTER_TIMEOUT_MS, type Database } from './database.js';
import { aWhile, type Fault, FAULTS, freezeMaster, restartMaster, type Scene } from './faults.js';
import type { Random } from './random.js';

const pastTheTimeout = (random: Random) => sleep(CLUSTER_TIMEOUT_MS + random.between(500, 3000));

/** The kinds that a cluster adds. Its store is not on a master's disk, so a full one refuses nothing. */
export function clusterFaults({ server, links }: Database): Record<string, Fault> {
  const stopServer = (mode: 'fast' | 'immediate', pause: typeof aWhile): Fault => ({
    needs: ['database'],
    async strike({ random }) {
      await server.stop(mode);
      await pause(random);
      await server.start();
    },
  });
  /** What was held back arrives late, or is lost with its connection. */
  const stallLink = (answersOnly: boolean, pause: typeof aWhile, meanwhile?: (scene: Scene) => unknown): Fault => ({
    needs: meanwhile ? ['master link', 'master'] : ['master link'],
    async strike(scene) {
      const link = links.get(scene.master)!;
      const thaw = link.freeze({ answersOnly });
      await sleep(scene.random.below(300));
      const over = meanwhile?.(scene);
      await pause(scene.random);
      if (answersOnly || scene.random.percent(30)) link.reset();
      thaw();
      await over;
    },
  });
  const { "master's disk full": _noStoreThere, ...usual } = FAULTS;
  return {
    ...usual,
    'PostgreSQL restarted': stopServer('fast', aWhile),
    'PostgreSQL crashed': stopServer('immediate', aWhile),
    'PostgreSQL down past cluster_timeout': stopServer('immediate', pastTheTimeout),
    'database link stalled': stallLink(false, aWhile),
    'database link stalled past cluster_timeout': stallLink(false, pastTheTimeout),
    "database's answers lost": stallLink(true, aWhile),
    "database's answers lost past cluster_timeout": stallLink(true, pastTheTimeout),
    'master killed with writes on their way': stallLink(false, aWhile, (scene) => restartMaster(scene, 'SIGKILL')),
    'master frozen past cluster_timeout': freezeMaster(pastTheTimeout),
  };
}
