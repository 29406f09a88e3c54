import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { eventually, freePorts } from './sandbox.js';
import { program, serverHome } from './server-commands.mjs';

/** A server of the current test's own, in a temporary folder and on loopback. It never runs as root. */
export class Server {
  readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-server-'));
  readonly port: number;
  readonly #home = serverHome(this.folder);
  #child: ChildProcess | undefined;

  static async create() {
    return new Server((await freePorts(1))[0]!);
  }

  constructor(port: number) {
    this.port = port;
    onTestFinished(async () => {
      await this.stop();
      fs.rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Runs one of the server's tools, and gives its output. */
  async tool(name: string, ...args: string[]) {
    return (await promisify(execFile)(program(name) ?? name, args, this.#home)).stdout.trim();
  }

  /** Waits until `probe` no longer throws. */
  async start([name = '', ...args]: string[], probe: () => unknown) {
    this.#child = spawn(program(name) ?? name, args, { ...this.#home, stdio: 'ignore' });
    await eventually(probe);
  }

  async stop(signal?: NodeJS.Signals) {
    const child = this.#child;
    if (child?.kill(signal)) await once(child, 'exit');
  }
}
