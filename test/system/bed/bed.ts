import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';

const HERE = import.meta.dirname;
const REPOSITORY = resolve(HERE, '../../..');

/** The built commands. The path is the same inside a bed. */
export const BIN = join(REPOSITORY, 'dist/bin');

export interface BedOptions {
  readonly hostname?: string;
  /** Folders of this machine to show read-only at the same path. The repository always is. */
  readonly binds?: readonly string[];
  /** Packages to install from the bed's own repository. */
  readonly packages?: readonly string[];
  /** With false nothing is booted, and the bed has no init system. */
  readonly systemd?: boolean;
}

export interface Finished {
  readonly code: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export async function runOutside([program = '', ...args]: readonly string[], stdin = ''): Promise<Finished> {
  const child = spawn(program, args);
  // A program need not read its input.
  child.stdin.on('error', () => {}).end(stdin);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { code, stdout, stderr };
}

export function outputOf(what: string, { code, stdout, stderr }: Finished): string {
  if (code !== 0) throw new Error(`${what} exited with ${code}:\n${stdout}${stderr}`);
  return stdout.trimEnd();
}

/** A throw-away Debian system. */
export class Bed {
  private constructor(
    readonly hostname: string,
    /** The id of its first process, as this machine sees it. */
    readonly pid: string,
    private readonly launcher: ChildProcess,
  ) {}

  static async boot({ hostname = 'bed', binds = [], packages = [], systemd = true }: BedOptions = {}): Promise<Bed> {
    const folder = await mkdtemp(join(tmpdir(), 'salt-ts-bed-'));
    const pidFile = join(folder, 'pid');
    const flags = [
      '--hostname',
      hostname,
      '--pid-file',
      pidFile,
      ...[REPOSITORY, ...binds].flatMap((b) => ['--bind', b]),
    ];
    const first = systemd ? ['/sbin/init'] : ['bash', '-c', 'sleep infinity & wait'];
    // The bed ends with this process, even when that is killed.
    const launcher = spawn('setpriv', ['--pdeathsig', 'TERM', join(HERE, 'launch'), ...flags, ...first], {
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    const complaints = text(launcher.stderr);
    let pid = '';
    while (pid === '' && launcher.exitCode === null) {
      await sleep(50);
      pid = (await readFile(pidFile, 'utf8').catch(() => '')).trim();
    }
    await rm(folder, { recursive: true });
    if (pid === '') throw new Error(`the bed did not start:\n${await complaints}`);
    const bed = new Bed(hostname, pid, launcher);
    if (systemd)
      await bed.sh('until [ -S /run/systemd/private ]; do sleep 0.1; done; systemctl is-system-running --wait || :');
    if (packages.length > 0) await bed.install(...packages);
    return bed;
  }

  /** Runs a program as root. */
  run(argv: readonly string[], stdin?: string): Promise<Finished> {
    return runOutside([join(HERE, 'enter'), this.pid, ...argv], stdin);
  }

  /** Runs a bash script, with the built commands on its PATH, and gives its output. A failure throws. */
  async sh(script: string): Promise<string> {
    return outputOf(
      script,
      await this.run(['bash', '--norc', '-euo', 'pipefail', '-c', `PATH=$0:$PATH\n${script}`, BIN]),
    );
  }

  async write(path: string, content: string): Promise<void> {
    outputOf(`writing ${path}`, await this.run(['sh', '-c', 'mkdir -p "${0%/*}/" && cat >"$0"', path], content));
  }

  async read(path: string): Promise<string> {
    const finished = await this.run(['cat', path]);
    outputOf(`reading ${path}`, finished);
    return finished.stdout;
  }

  async install(...packages: string[]): Promise<void> {
    await this.sh(`DEBIAN_FRONTEND=noninteractive apt-get install -qy ${packages.join(' ')}`);
  }

  /** Starts a daemon as a systemd unit, which `systemctl` and `journalctl -u` then know. */
  async start(unit: string, argv: readonly string[]): Promise<void> {
    outputOf(`starting ${unit}`, await this.run(['systemd-run', '--quiet', `--unit=${unit}`, '--', ...argv]));
  }

  async stop(): Promise<void> {
    if (this.launcher.exitCode !== null) return;
    this.launcher.kill();
    await once(this.launcher, 'exit');
  }
}
