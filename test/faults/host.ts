import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { BIN, type Sandbox } from '../support/sandbox.js';

const sh = (command: string) => execFileSync('sh', ['-ec', command], { encoding: 'utf8' });

const FAKETIME = {
  LD_PRELOAD: sh('faketime -m now printenv LD_PRELOAD').trim(),
  FAKETIME_CACHE_DURATION: '1',
  DONT_FAKE_MONOTONIC: '1',
  // Its stat takes a lock that a daemon shares with its children, and one that is killed would keep it for ever.
  NO_FAKE_STAT: '1',
};

const NO_DATABASE = /^salt-master: (cannot connect to|a query failed on) PostgreSQL.*\n(?![^])/m;

/** A daemon with a network namespace, a small disk and a clock of its own. */
export class Host {
  readonly name: string;
  readonly address: string;
  /** The other end of its link, in the test's namespace. */
  readonly gateway: string;
  /** How daemons ended that nobody had signalled. */
  readonly crashes: string[] = [];
  readonly #box: Sandbox;
  readonly #role: 'master' | 'minion';
  readonly #link: string;
  /** The process groups of its daemons, in which jobs may live on. */
  readonly #groups: number[] = [];
  #daemon: ChildProcess | undefined;

  constructor(box: Sandbox, name: string, subnet: string, settings: object) {
    this.name = name;
    this.address = `${subnet}.2`;
    this.gateway = `${subnet}.1`;
    this.#box = box;
    this.#role = name.startsWith('master') ? 'master' : 'minion';
    const link = (this.#link = `v${subnet.replaceAll('.', '-')}`);
    box.configure(this.#role, name, {
      [this.#role === 'master' ? 'interface' : 'master']: this.#role === 'master' ? this.address : this.gateway,
      pidfile: this.path('pid'),
      sock_dir: this.path('sock'),
      ...settings,
    });
    this.setClock(0);
    fs.mkdirSync(this.path('var'));
    sh(`mount -t tmpfs -o size=${this.#role === 'master' ? 192 : 16}m,mode=755 tmpfs '${this.path('var')}'
      ip netns add ${link}
      ip link add name ${link} type veth peer name eth0 netns ${link}
      ip address add ${this.gateway}/24 dev ${link}
      ip link set ${link} up
      ip -n ${link} address add ${this.address}/24 dev eth0
      ip -n ${link} link set eth0 up
      ip -n ${link} link set lo up`);
  }

  path(name: string) {
    return this.#box.path(`${this.name}/${name}`);
  }

  /** Its output goes to the file `output`, which is not on the small disk. */
  start() {
    const output = fs.openSync(this.path('output'), 'a');
    const command = [process.execPath, path.join(BIN, `salt-${this.#role}`), '-c', this.path('etc')];
    const daemon = spawn('nsenter', [`--net=/run/netns/${this.#link}`, ...command], {
      detached: true,
      stdio: ['ignore', output, output],
      env: { PATH: process.env.PATH, ...FAKETIME, FAKETIME_TIMESTAMP_FILE: this.path('clock') },
    });
    fs.closeSync(output);
    this.#daemon = daemon;
    this.#groups.push(Number(daemon.pid));
    daemon.on('exit', (code, signal) => {
      if (this.#daemon !== daemon) return;
      // A master does not start without its database, and its service manager would try again.
      const lastWords = fs.readFileSync(this.path('output'), 'utf8').slice(-1000);
      if (code === 1 && NO_DATABASE.test(lastWords)) this.start();
      else this.crashes.push(`${this.name} ended by itself with ${signal ?? code}`);
    });
  }

  /** With `whole`, every process of the host gets the signal, as in a power cut. */
  async stop(signal: NodeJS.Signals, whole = false) {
    const daemon = this.#daemon;
    this.#daemon = undefined;
    const ended = daemon?.exitCode === null && daemon.signalCode === null ? once(daemon, 'exit') : undefined;
    if (whole) for (const group of this.#groups.splice(0)) signalIfAlive(-group, signal);
    else daemon?.kill(signal);
    await ended;
  }

  signal(signal: NodeJS.Signals) {
    this.#daemon?.kill(signal);
  }

  setClock(offsetSeconds: number) {
    fs.writeFileSync(this.path('clock.new'), `${offsetSeconds < 0 ? '' : '+'}${offsetSeconds}\n`);
    fs.renameSync(this.path('clock.new'), this.path('clock'));
  }

  setLink(state: 'up' | 'down') {
    sh(`ip link set ${this.#link} ${state}`);
  }

  /** Takes whatever room its disk has left. */
  fillDisk() {
    const filler = fs.openSync(this.path('var/filler'), 'a');
    try {
      for (const block = Buffer.alloc(2 ** 20); ;) fs.writeSync(filler, block);
    } catch (error) {
      if (error.code !== 'ENOSPC') throw error;
    } finally {
      fs.closeSync(filler);
    }
  }

  freeDisk() {
    fs.rmSync(this.path('var/filler'));
  }

  async remove() {
    await this.stop('SIGKILL', true);
    sh(`umount --lazy '${this.path('var')}'`);
  }
}

export function signalIfAlive(pid: number, signal: NodeJS.Signals) {
  try {
    return process.kill(pid, signal);
  } catch (error) {
    if (error.code !== 'ESRCH') throw error;
    return false;
  }
}
