import { join } from 'node:path';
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
  const { SqliteStore } = await import('./store/sqlite-store.js');
  const workers = new WorkerPool(config, log);
  const access = new Access(config, log, workers);
  const presence = new Presence();
  const services: Services = {
    config,
    log,
    events: new EventBus(),
    keys: new KeyStore(config.text('pki_dir')),
    presence,
    reach: presence,
    store: new SqliteStore(join(config.text('cachedir'), 'master.db')),
    workers,
  };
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
