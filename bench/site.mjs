// One contender's temporary folder, with its configs, commands and daemons.
import { spawn, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts } from '../test/support/free-ports.mjs';

// It adds 60 ms to every start of Node, and nothing here uses TLS.
const { NODE_EXTRA_CA_CERTS: _slow, ...ENV } = process.env;

export class Site {
  root = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
  #daemons = new Map();

  constructor(bin) {
    this.bin = bin;
  }

  write(name, text) {
    fs.mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true });
    fs.writeFileSync(path.join(this.root, name), text);
  }

  /** Only what keeps a daemon inside this folder and on loopback. All else is the default. */
  configure(role, home, settings) {
    const all = {
      user: os.userInfo().username,
      root_dir: `${this.root}/${home}`,
      file_roots: { base: [`${this.root}/salt`] },
      pillar_roots: { base: [`${this.root}/pillar`] },
      [role === 'master' ? 'interface' : 'master']: '127.0.0.1',
      ...settings,
    };
    this.write(
      `${home}/etc/${role}`,
      Object.entries(all)
        .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
        .join(''),
    );
  }

  /** Runs a command as a whole process, and gives its seconds, its peak memory and what it printed. */
  run(command, home, args, launcher = []) {
    const usage = `${this.root}/usage`;
    const argv = [path.resolve(this.bin, command), ...(home ? ['-c', `${this.root}/${home}/etc`] : []), ...args];
    const start = performance.now();
    const ran = spawnSync('/usr/bin/time', ['-f', '%M', '-o', usage, ...launcher, ...argv], {
      env: ENV,
      cwd: this.root,
      encoding: 'utf8',
      maxBuffer: 2 ** 30,
    });
    const seconds = (performance.now() - start) / 1000;
    if (ran.error) throw new Error(`${ran.error.message}: the benchmark needs GNU time (the package "time")`);
    const megabytes = Number(fs.readFileSync(usage, 'utf8').trim().split('\n').at(-1)) / 1024;
    return { seconds, megabytes, status: ran.status, stdout: ran.stdout, stderr: ran.stderr };
  }

  async startFleet(ids, settings = {}) {
    const [publish_port, ret_port] = await freePorts(2);
    this.configure('master', 'master', { auto_accept: true, publish_port, ret_port });
    this.#launch('salt-master', 'master');
    for (const id of ids) {
      this.configure('minion', id, { id, master_port: ret_port, publish_port, ...settings });
      this.#launch('salt-minion', id);
    }
    for (let tries = 0; tries < 100; tries++) {
      await sleep(2000);
      const { stdout } = this.run('salt', 'master', ['*', 'test.ping', '--out=txt']);
      // A little longer, for the work that daemons do after they first answer.
      if (ids.every((id) => stdout.includes(`${id}: True`))) return sleep(5000);
    }
    throw new Error('the fleet did not come up');
  }

  /** The proportional set size, in MB, of a daemon with all its processes. */
  memoryOf(home) {
    const session = String(this.#daemons.get(home).pid);
    const sizes = fs.readdirSync('/proc').map((pid) => {
      try {
        if (fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ')[3] !== session) return 0;
        return Number(/^Pss:\s+(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))[1]);
      } catch {
        return 0;
      }
    });
    return sizes.reduce((sum, size) => sum + size) / 1024;
  }

  close() {
    for (const daemon of this.#daemons.values()) if (daemon.exitCode === null) process.kill(-daemon.pid, 'SIGKILL');
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }

  /** Starts a daemon in a session of its own, which `close` ends. */
  start(name, program, args) {
    this.#daemons.set(name, spawn(program, args, { env: ENV, detached: true, stdio: 'ignore' }));
  }

  #launch(command, home) {
    this.start(home, path.join(this.bin, command), ['-c', `${this.root}/${home}/etc`]);
  }
}
