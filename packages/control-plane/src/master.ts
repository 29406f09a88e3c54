import type { Config } from '@salt-ts/config/internal';
import type { Logger } from '@salt-ts/core/internal';
import { Access } from './access/access.js';
import { EventBus } from './events.js';
import { FileServer } from './files/file-server.js';
import { Jobs } from './jobs/jobs.js';
import { Admission } from './keys/admission.js';
import { KeyStore } from './keys/key-store.js';
import { Orchestrator } from './orchestration/orchestrator.js';
import { Presence } from './presence.js';
import { Reactor } from './reactor/reactor.js';
import type { Services } from './services.js';
import { embeddedPath, isClustered } from './store/location.js';
import { Targets } from './targets/targets.js';
import { WorkerPool } from './worker-pool.js';

/** The parts of a master, without its sockets. */
export interface Master extends Services {
  readonly access: Access;
  readonly admission: Admission;
  readonly files: FileServer;
  readonly jobs: Jobs;
  readonly orchestrator: Orchestrator;
  readonly reactor: Reactor;
  readonly targets: Targets;
  close(): Promise<void>;
}

export async function openMaster(config: Config, log: Logger): Promise<Master> {
  const files = new FileServer(config, log);
  const presence = new Presence();
  const cluster = isClustered(config)
    ? await (await import('./cluster/member.js')).Member.open(config, log, presence)
    : undefined;
  const store = cluster?.store ?? new (await import('./store/sqlite-store.js')).SqliteStore(embeddedPath(config));
  const workers = new WorkerPool(config, log);
  const services: Services = {
    config,
    log,
    events: new EventBus(),
    keys: cluster?.keys ?? new KeyStore(config.text('pki_dir')),
    presence,
    reach: cluster?.reach ?? presence,
    relay: cluster,
    cluster,
    store,
    workers,
  };
  try {
    return assemble(services, new Access(config, log, workers, cluster?.tokens), files);
  } catch (error) {
    await store.close();
    throw error;
  }
}

function assemble(services: Services, access: Access, files: FileServer): Master {
  const targets = new Targets(services);
  const orchestrator = new Orchestrator(services);
  return {
    ...services,
    access,
    files,
    targets,
    orchestrator,
    reactor: new Reactor(),
    admission: new Admission(services),
    jobs: new Jobs(services, targets, access),
    close() {
      orchestrator.close();
      services.workers.close();
      return services.store.close();
    },
  };
}
