// A master and whatever talks to it, each as real processes whose CPU time and memory can be read.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts } from '../test/support/free-ports.mjs';
import { Site } from './site.mjs';

const BIN = path.resolve(import.meta.dirname, '../dist/bin');
const { NODE_EXTRA_CA_CERTS: _slow, ...ENV } = process.env;
const TICKS_PER_SECOND = 100;

/** The id of the one minion that is not of the swarm. */
export const REAL_MINION = 'real';

export const secondsSince = (start) => (performance.now() - start) / 1000;

export async function until(what, isSo, seconds = 600) {
  for (const start = performance.now(); !(await isSo()); await sleep(100))
    assert(secondsSince(start) < seconds, `gave up waiting for ${what}`);
}

function readProc(pid, name) {
  try {
    return fs.readFileSync(`/proc/${pid}/${name}`, 'utf8');
  } catch {
    return '';
  }
}

const familyOf = (pid) => [pid, ...(readProc(pid, `task/${pid}/children`).match(/\d+/g) ?? []).flatMap(familyOf)];

const running = new Set();
process.on('exit', () => running.forEach(({ pid }) => process.kill(-pid, 'SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));

/** One command with the processes that it starts, in a group of their own. */
class Program {
  stdout = '';
  stderr = '';

  constructor([program, ...args], options = {}) {
    this.child = spawn(program, args, { env: ENV, detached: true, ...options });
    running.add(this.child);
    this.child.on('exit', () => running.delete(this.child));
    this.child.stdout.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.ended = once(this.child, 'close');
  }

  /** Throws if not. */
  isRunning() {
    assert(running.has(this.child), `a daemon has ended: ${this.stderr}`);
    return true;
  }

  /** Resident, so pages that its processes share count for each. */
  get megabytes() {
    const [own, ...others] = familyOf(this.child.pid);
    // Between fork and exec, a child shows its parent's memory as its own.
    const pids = [own, ...others.filter((pid) => readProc(pid, 'cmdline') !== readProc(own, 'cmdline'))];
    const sizes = pids.map((pid) => /VmRSS:\s+(\d+)/.exec(readProc(pid, 'status'))?.[1] ?? 0);
    return sizes.reduce((sum, size) => sum + size / 1024, 0);
  }

  get cpuSeconds() {
    const ticks = familyOf(this.child.pid).flatMap((pid) =>
      readProc(pid, 'stat').split(') ').at(-1).split(' ').slice(11, 15),
    );
    return ticks.reduce((sum, count) => sum + count / TICKS_PER_SECOND, 0);
  }

  /** Gives the way to stop watching, which gives the most memory seen. */
  watchMemory() {
    let peak = this.megabytes;
    const timer = setInterval(() => (peak = Math.max(peak, this.megabytes)), 100).unref();
    return () => (clearInterval(timer), peak);
  }

  /** Waits until it uses under half a processor. */
  settle(seconds = 1) {
    return until('a quiet moment', async () => {
      const before = this.cpuSeconds;
      await sleep(seconds * 1000);
      return this.cpuSeconds - before < seconds / 2;
    });
  }

  async stop(signal = 'SIGTERM') {
    this.child.kill(signal);
    await this.ended;
  }
}

const ours = (command, ...args) => [process.execPath, path.join(BIN, command), ...args];

export class Rig {
  site = new Site(BIN);
  #programs = new Set();

  /** Runs `work` on a rig, and clears it away. */
  static async use(transport, work) {
    const rig = Object.assign(new Rig(), { transport });
    const clear = () => rig.site.close();
    process.on('exit', clear);
    try {
      return await work(rig);
    } finally {
      // PostgreSQL would take SIGTERM for a wish to wait for its clients.
      for (const program of [...rig.#programs].reverse()) await program.stop('SIGINT');
      process.off('exit', clear);
      clear();
    }
  }

  /** Commands go to the master named `master`. */
  get configDir() {
    return `${this.site.root}/master/etc`;
  }

  /** Gives the port for its minions. */
  async planMaster(name, settings = {}) {
    const [publish_port, ret_port] = await freePorts(2);
    const { transport } = this;
    this.site.configure('master', name, { auto_accept: true, publish_port, ret_port, transport, ...settings });
    return ret_port;
  }

  async startMaster(name = 'master') {
    const master = this.start(ours('salt-master', '-c', `${this.site.root}/${name}/etc`));
    const socket = `${this.site.root}/${name}/var/run/salt/master/master.sock`;
    await until('the master', () => master.isRunning() && fs.existsSync(socket), 60);
    return master;
  }

  async startLoneMaster() {
    this.port = await this.planMaster('master');
    this.master = await this.startMaster();
  }

  startSwarm(minions) {
    const flags = {
      master: `127.0.0.1:${this.port}`,
      minions,
      transport: this.transport,
      dir: `${this.site.root}/swarm`,
    };
    return this.start(ours('salt-ts', 'swarm', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)));
  }

  async startMinion(port = this.port) {
    const id = REAL_MINION;
    this.site.configure('minion', id, { id, master_port: port, transport: this.transport });
    const minion = this.start(ours('salt-minion', '-c', `${this.site.root}/${id}/etc`));
    await until('the minion', async () => (await this.run('salt', id, 'test.ping')).code === 0, 60);
    return minion;
  }

  /** Runs one of the master's commands to its end. */
  async run(command, ...args) {
    const start = performance.now();
    const program = new Program(ours(command, '-c', this.configDir, ...args));
    const [code] = await program.ended;
    return { code, seconds: secondsSince(start), stdout: program.stdout, stderr: program.stderr };
  }

  async mustRun(command, ...args) {
    const ran = await this.run(command, ...args);
    assert.equal(ran.code, 0, `${command} ${args.join(' ')}: ${ran.stderr}${ran.stdout.slice(-2000)}`);
    return ran;
  }

  start(commandLine, options) {
    const program = new Program(commandLine, options);
    this.#programs.add(program);
    return program;
  }
}
