import { type ChildProcess, execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished, vi } from 'vitest';
import { freePorts } from './sandbox.js';

const POSTGRES = '/usr/lib/postgresql';
const FOLDERS = [
  ...(process.env['PATH'] ?? '').split(':'),
  '/usr/sbin',
  ...(fs.existsSync(POSTGRES) ? fs.readdirSync(POSTGRES).map((version) => `${POSTGRES}/${version}/bin`) : []),
];

export const program = (name: string) => FOLDERS.map((folder) => path.join(folder, name)).find(fs.existsSync);

/** A server of the current test's own, in a temporary folder and on loopback. It never runs as root. */
export class Server {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-server-'));
  readonly port: number;
  readonly #account = process.getuid?.() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  #child: ChildProcess | undefined;

  static async create() {
    return new Server((await freePorts(1))[0]!);
  }

  constructor(port: number) {
    this.port = port;
    if (this.#account) fs.chownSync(this.folder, this.#account.uid, this.#account.gid);
    onTestFinished(async () => {
      await this.stop();
      fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Runs one of the server's tools, and gives its output. */
  async tool(name: string, ...args: string[]) {
    return (await promisify(execFile)(program(name) ?? name, args, this.#options())).stdout.trim();
  }

  /** Waits until `probe` no longer throws. */
  async start([name = '', ...args]: string[], probe: () => unknown) {
    this.#child = spawn(program(name) ?? name, args, { ...this.#options(), stdio: 'ignore' });
    await vi.waitFor(probe, { timeout: 40_000, interval: 200 });
  }

  async stop(signal?: NodeJS.Signals) {
    const child = this.#child;
    if (child?.kill(signal)) await once(child, 'exit');
  }

  #options() {
    return { ...this.#account, cwd: this.folder, env: { PATH: FOLDERS.join(':'), HOME: this.folder, LANG: 'C.UTF-8' } };
  }
}

const idOfNobody = (flag: string) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
