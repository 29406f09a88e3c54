import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { MasterClient } from '../../packages/client/src/master-client.js';
import { SqliteStore } from '../../packages/control-plane/src/store/sqlite-store.js';
import type { Store } from '../../packages/control-plane/src/store/store.js';
import { generateKeyPems } from '../../packages/transport/src/internal.js';
import { Sandbox } from '../support/sandbox.js';
import type { Database } from './database.js';
import { Host } from './host.js';
import { Relay, type Transport } from './relay.js';

export const MINION_IDS = ['m1', 'm2', 'm3'];

// A job's side effects are lines in a file that no fault touches.
const FILES = {
  'work.sh': 'echo "began $1" >> "$2"; sleep "$3"; echo "ended $1" >> "$2"; echo "$1"\n',
  'salt/payload': 'a line of the payload\n'.repeat(500),
  'salt/work.sls': `{% set home = '@ROOT@/' ~ grains.id %}
copy:
  file.managed:
    - name: {{ home }}/{{ pillar.key }}
    - source: salt://payload
work:
  cmd.run:
    - name: sh @ROOT@/work.sh {{ pillar.key }} {{ home }}/output 0 && cmp @ROOT@/salt/payload {{ home }}/{{ pillar.key }}
    - require:
      - file: copy
`,
};

/** Resolves to the first value that is not false or undefined, or to undefined after `ms`. */
export async function within<T>(ms: number, probe: () => T | Promise<T>) {
  for (const until = performance.now() + ms; ; await sleep(25)) {
    const found = await probe();
    if (found || performance.now() > until) return found || undefined;
  }
}

/** A master, or a cluster of three, and their minions, each minion behind a relay. */
export class Site {
  readonly box = new Sandbox(FILES);
  readonly masters: Host[];
  readonly minions: Record<string, Host> = {};
  readonly relays: Record<string, Relay> = {};
  readonly database: Database | undefined;

  constructor(transport: Transport, network: string, database?: Database) {
    if (!process.env.FAULTS_ISOLATED) throw new Error('these tests change the network, so run them by test/faults/run');
    this.database = database;
    this.masters = (database ? ['master', 'master2', 'master3'] : ['master']).map((name, index) => {
      const subnet = `${network}.${10 + index}`;
      const settings = { transport, auto_accept: true, loop_interval: 2, ...database?.settingsFor(`${subnet}.1`) };
      return new Host(this.box, name, subnet, settings);
    });
    for (const [index, id] of MINION_IDS.entries()) {
      const settings = { id, transport, recon_default: 200, recon_max: 1000 };
      this.minions[id] = new Host(this.box, id, `${network}.${index + 1}`, settings);
      this.relays[id] = new Relay(transport);
    }
  }

  get hosts() {
    return [...this.masters, ...Object.values(this.minions)];
  }

  async start() {
    const { privatePem } = await generateKeyPems();
    for (const master of this.masters) {
      this.box.write(`${master.name}/etc/salt/pki/master/master.pem`, privatePem);
      await this.database?.link(master);
    }
    const addresses = this.masters.map(({ address }) => address);
    for (const [index, id] of MINION_IDS.entries())
      await this.relays[id].listen(this.minions[id].gateway, [...addresses.slice(index), ...addresses.slice(0, index)]);
    for (const master of this.masters) master.start();
    for (const master of this.masters) (await this.connect(master)).close();
    for (const minion of Object.values(this.minions)) minion.start();
    const client = await this.connect();
    const isWhole = async () => (await client.ask('master.status', {})).connected === MINION_IDS.length;
    if (!(await within(120_000, isWhole))) throw new Error(`the minions did not connect: see ${this.box.root}`);
    client.close();
  }

  /** Waits for a master that is restarting. The operator works on the first. */
  async connect(master = this.masters[0]) {
    const client = await within(120_000, () => MasterClient.connect(master.path('sock')).catch(() => undefined));
    if (!client) throw new Error(`${master.name} did not start: see ${this.box.root}`);
    return client;
  }

  async openStore(): Promise<Store> {
    return this.database?.openStore() ?? new SqliteStore(this.masters[0].path('var/cache/salt/master/master.db'));
  }

  /** Files a pending key under this id, as a login would. */
  async addPendingKey(id: string) {
    const keys = this.masters[0].path('etc/salt/pki/master');
    if (!this.database) return fs.copyFileSync(`${keys}/minions/m1`, `${keys}/minions_pre/${id}`);
    await this.database.server.sql(
      `INSERT INTO salt_ts.keys SELECT '${id}', 'pending', pem FROM salt_ts.keys WHERE id = 'm1'`,
    );
  }

  async stop() {
    for (const relay of Object.values(this.relays)) relay.close();
    await Promise.all(this.hosts.map((host) => host.remove()));
  }
}
