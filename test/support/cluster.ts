import assert from 'node:assert/strict';
import fs from 'node:fs';
import { once } from 'node:events';
import net from 'node:net';
import { onTestFinished } from 'vitest';
import { startPostgres } from './postgres.js';
import { eventually, freePorts, run, Sandbox, start } from './sandbox.js';
import { Server } from './servers.js';

/** Real masters on one PostgreSQL and real minions, on loopback, for the current test. */
export class Cluster extends Sandbox {
  readonly daemons = new Map<string, ReturnType<typeof start>>();
  readonly #roles = new Map<string, string>();
  readonly #ports = new Map<string, number>();
  postgres!: Awaited<ReturnType<typeof startPostgres>>;

  static async create(files: Record<string, string> = {}) {
    const postgres = await startPostgres();
    const cluster = Object.assign(new Cluster(files), { postgres });
    onTestFinished(async ({ task }) => {
      if (task.result?.state === 'fail')
        for (const [name, { seen }] of cluster.daemons) console.log(`${name}:\n${seen.stderr}`);
      await Promise.all([...cluster.daemons.keys()].map((name) => cluster.end(name, 'SIGKILL')));
      cluster.remove();
    });
    return cluster;
  }

  async planMaster(name: string, settings: object = {}) {
    const [publish_port, ret_port = 0] = await freePorts(2);
    const own = { publish_port, ret_port: this.#ports.get(name) ?? ret_port, log_level: 'info' };
    this.configure('master', name, { auto_accept: true, cluster_store: this.postgres.url, ...own, ...settings });
    this.#roles.set(name, 'salt-master');
    this.#ports.set(name, own.ret_port);
  }

  /** The others get the first one's key. */
  async startMasters([first = '', ...others]: string[], settings: object = {}) {
    for (const name of [first, ...others]) await this.planMaster(name, settings);
    await this.startMaster(first);
    for (const name of others) this.copyKey(first, name);
    await Promise.all(others.map((name) => this.startMaster(name)));
  }

  copyKey(from: string, to: string) {
    const pem = 'etc/salt/pki/master/master.pem';
    fs.cpSync(this.path(`${from}/${pem}`), this.path(`${to}/${pem}`));
  }

  async startMaster(name: string) {
    const { seen } = this.launch(name);
    await eventually(() => assert.match(seen.stderr, /listening on/));
  }

  addressOf(master: string) {
    return `127.0.0.1:${this.#ports.get(master)}`;
  }

  startMinion(id: string, master: string | string[], settings: object = {}) {
    this.configure('minion', id, {
      id,
      master,
      acceptance_wait_time: 1,
      recon_max: 1000,
      log_level: 'info',
      ...settings,
    });
    this.#roles.set(id, 'salt-minion');
    this.launch(id);
  }

  /** Starts HAProxy in front of these masters, and gives its address. */
  async balance(masters: string[]) {
    const proxy = await Server.create();
    const lines = ['defaults', 'mode tcp', 'timeout connect 5s', 'timeout client 90s', 'timeout server 90s'];
    lines.push('option redispatch', 'retries 3', 'listen salt', `bind 127.0.0.1:${proxy.port}`, 'balance roundrobin');
    lines.push(...masters.map((name) => `server ${name} ${this.addressOf(name)} check inter 500 rise 1`));
    fs.writeFileSync(`${proxy.folder}/haproxy.cfg`, `${lines.join('\n')}\n`);
    await proxy.start(['haproxy', '-db', '-n', '200', '-f', 'haproxy.cfg'], () => knock(`127.0.0.1:${proxy.port}`));
    return `127.0.0.1:${proxy.port}`;
  }

  launch(name: string) {
    const daemon = start(this.#roles.get(name) ?? '', ['-c', this.path(`${name}/etc`)]);
    this.daemons.set(name, daemon);
    return daemon;
  }

  async end(name: string, signal: NodeJS.Signals = 'SIGTERM') {
    const { child } = this.daemons.get(name) ?? {};
    this.daemons.delete(name);
    if (child?.kill(signal)) await once(child, 'exit');
  }

  logOf(name: string) {
    return this.daemons.get(name)?.seen.stderr ?? '';
  }

  /** Runs a command, such as `salt-key` or `salt-ts backup`, with the config of this master or minion. */
  tool(name: string, command: string, ...args: string[]) {
    const [program = '', ...words] = command.split(' ');
    return run(program, [...words, '-c', this.path(`${name}/etc`), ...args]);
  }

  async json(name: string, command: string, ...args: string[]) {
    const { stdout, stderr } = await this.tool(
      name,
      command === 'salt' ? 'salt --static' : command,
      '--out=json',
      ...args,
    );
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout);
  }

  /** Waits until exactly these minions answer through this master. */
  waitFor(master: string, ...ids: string[]) {
    return eventually(async () =>
      assert.deepEqual(
        await this.json(master, 'salt', '*', 'test.ping'),
        Object.fromEntries(ids.map((id) => [id, true])),
      ),
    );
  }

  /** The lines of a file in `out/`, sorted. */
  lines(name: string) {
    const path = this.path(`out/${name}`);
    return fs.existsSync(path) ? this.read(`out/${name}`).split('\n').filter(Boolean).sort() : [];
  }
}

/** Rejects unless something listens there. */
export async function knock(address: string) {
  const socket = net.connect(Number(address.split(':')[1]), '127.0.0.1');
  await once(socket, 'connect');
  socket.destroy();
}
