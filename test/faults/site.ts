import { setTimeout as sleep } from 'node:timers/promises';
import { MasterClient } from '../../packages/client/src/master-client.js';
import { Sandbox } from '../support/sandbox.js';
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

/** A master and its minions, each minion behind a relay. */
export class Site {
  readonly box = new Sandbox(FILES);
  readonly master: Host;
  readonly minions: Record<string, Host> = {};
  readonly relays: Record<string, Relay> = {};

  constructor(transport: Transport, network: string) {
    if (!process.env.FAULTS_ISOLATED) throw new Error('these tests change the network, so run them by test/faults/run');
    this.master = new Host(this.box, 'master', `${network}.0`, { transport, auto_accept: true, loop_interval: 2 });
    for (const [index, id] of MINION_IDS.entries()) {
      const settings = { id, transport, recon_default: 200, recon_max: 1000 };
      this.minions[id] = new Host(this.box, id, `${network}.${index + 1}`, settings);
      this.relays[id] = new Relay(transport);
    }
  }

  get hosts() {
    return [this.master, ...Object.values(this.minions)];
  }

  async start() {
    for (const id of MINION_IDS) await this.relays[id].listen(this.minions[id].gateway, this.master.address);
    for (const host of this.hosts) host.start();
    const client = await this.connect();
    const isWhole = async () => (await client.ask('master.status', {})).connected === MINION_IDS.length;
    if (!(await within(120_000, isWhole))) throw new Error(`the minions did not connect: see ${this.box.root}`);
    client.close();
  }

  /** Waits for a master that is restarting. */
  async connect() {
    const client = await within(120_000, () => MasterClient.connect(this.master.path('sock')).catch(() => undefined));
    if (!client) throw new Error(`the master did not start: see ${this.box.root}`);
    return client;
  }

  async stop() {
    for (const relay of Object.values(this.relays)) relay.close();
    await Promise.all(this.hosts.map((host) => host.remove()));
  }
}
