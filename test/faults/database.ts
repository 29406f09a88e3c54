import { Config } from '../../packages/config/src/internal.js';
import { PostgresStore } from '../../packages/control-plane/src/store/postgres-store.js';
import { Postgres } from '../../packages/control-plane/src/store/postgres.js';
import { dict } from '../../packages/core/src/internal.js';
import { startPostgres } from '../support/postgres.js';
import { startRelay } from '../support/relay.js';
import type { Host } from './host.js';

const PORT = 5432;
/** Short, so that a fault can outlast it. */
export const CLUSTER_TIMEOUT_MS = 5000;

/** A cluster's PostgreSQL, with a link of its own from each master. */
export class Database {
  readonly server: Awaited<ReturnType<typeof startPostgres>>;
  readonly links = new Map<Host, Awaited<ReturnType<typeof startRelay>>>();

  static async start() {
    return new Database(await startPostgres());
  }

  constructor(server: Database['server']) {
    this.server = server;
  }

  settingsFor(gateway: string) {
    return {
      cluster_store: `postgresql://salt@${gateway}:${PORT}/postgres`,
      cluster_timeout: CLUSTER_TIMEOUT_MS / 1000,
    };
  }

  async link(master: Host) {
    this.links.set(master, await startRelay(this.server.port, { host: master.gateway, port: PORT }));
  }

  async openStore() {
    return new PostgresStore(
      await Postgres.open(new Config(dict({ cluster_store: this.server.url, cluster_timeout: 60 }))),
    );
  }
}
