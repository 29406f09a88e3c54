import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SaltError } from '@salt-ts/core/internal';
import { commandPath } from './siblings.js';

const START_TIMEOUT_MS = 60_000;

async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

/** A master and minions on loopback, with all their files in one temporary folder. */
export class DemoFleet {
  readonly root = mkdtempSync(join(tmpdir(), 'salt-ts-demo-'));
  readonly masterConfig = join(this.root, 'master/etc/salt');
  readonly #daemons = new Map<string, ChildProcess>();

  write(name: string, text: string): void {
    mkdirSync(dirname(join(this.root, name)), { recursive: true });
    writeFileSync(join(this.root, name), text);
  }

  /** `roles` gives each minion's id and its `role` grain. */
  async start(roles: ReadonlyMap<string, string>): Promise<void> {
    const [publish_port, ret_port] = await freePorts(2);
    const roots = {
      file_roots: { base: [join(this.root, 'salt')] },
      pillar_roots: { base: [join(this.root, 'pillar')] },
    };
    this.#launch('master', 'master', { interface: '127.0.0.1', publish_port, ret_port, ...roots });
    await this.until(['salt-run', 'manage.up'], (output) => output !== undefined);
    for (const [id, role] of roles) {
      this.#launch('minion', id, { id, master: '127.0.0.1', master_port: ret_port, grains: { role } });
    }
  }

  /** Runs one of the master's commands on this terminal. */
  async show([command = '', ...args]: readonly string[]): Promise<void> {
    const [code] = await once(this.#spawn(command, args, 'inherit'), 'close');
    if (code !== 0) throw new SaltError('demo-failed', `${command} exited with ${String(code)}`);
  }

  /** Repeats a command until its output, undefined when it fails, is as wanted. */
  async until(
    [command = '', ...args]: readonly string[],
    wanted: (output: string | undefined) => boolean,
  ): Promise<void> {
    for (const deadline = Date.now() + START_TIMEOUT_MS; Date.now() < deadline; await sleep(100)) {
      const child = this.#spawn(command, args, 'pipe');
      const chunks: Buffer[] = [];
      child.stdout?.on('data', (chunk: Buffer) => chunks.push(chunk));
      const [code] = await once(child, 'close');
      if (wanted(code === 0 ? Buffer.concat(chunks).toString() : undefined)) return;
      for (const [name, daemon] of this.#daemons) {
        if (daemon.exitCode !== null)
          throw new SaltError('demo-failed', `the ${name} stopped: ${this.#errorsOf(name)}`);
      }
    }
    throw new SaltError('demo-failed', `the fleet did not come up in ${START_TIMEOUT_MS / 1000} s`);
  }

  async stop(): Promise<void> {
    const live = [...this.#daemons.values()].filter((daemon) => daemon.exitCode === null && daemon.signalCode === null);
    await Promise.all(live.map((daemon) => (daemon.kill(), once(daemon, 'exit'))));
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  #spawn(command: string, args: readonly string[], output: 'inherit' | 'pipe'): ChildProcess {
    const argv = [commandPath(command), '-c', this.masterConfig, ...args];
    return spawn(process.execPath, argv, { stdio: ['ignore', output, output === 'pipe' ? 'ignore' : output] });
  }

  #launch(role: string, name: string, settings: object): void {
    const home = join(this.root, name);
    const all = Object.entries({ user: userInfo().username, root_dir: home, ...settings });
    this.write(
      `${name}/etc/salt/${role}`,
      all
        .map(
          ([key, value]) => `${key}: ${JSON.stringify(value)}
`,
        )
        .join(''),
    );
    const argv = [commandPath(`salt-${role}`), '-c', join(home, 'etc/salt')];
    const errors = openSync(join(home, 'stderr'), 'a');
    this.#daemons.set(name, spawn(process.execPath, argv, { stdio: ['ignore', 'ignore', errors] }));
    closeSync(errors);
  }

  #errorsOf(name: string): string {
    return readFileSync(join(this.root, name, 'stderr'), 'utf8').trim();
  }
}
