import { spawn } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { formatError, type Logger, messageOf, SaltError } from '@salt-ts/core/internal';
import type { Config } from './config.js';
import { warnOfLooseConfig } from './loose-files.js';
import { becomeUser } from './user.js';

export interface Service {
  stop(): Promise<void>;
  /** Rejects when the service cannot go on. */
  readonly failed?: Promise<never>;
}

const IN_BACKGROUND = 'SALT_TS_IN_BACKGROUND';
const STOP_SECONDS = 30;

/** Runs a service until SIGTERM or SIGINT, with `-d`, `user` and the pid file. Resolves to the exit code. */
export async function runDaemon(config: Config, log: Logger, start: () => Promise<Service>): Promise<number> {
  const inBackground = process.env[IN_BACKGROUND] !== undefined;
  delete process.env[IN_BACKGROUND];
  if (config.flag('daemon') && !inBackground) return startInBackground();

  const signalled = new Promise<string>((resolve) => process.once('SIGTERM', resolve).once('SIGINT', resolve));
  process.on('unhandledRejection', (error) => log.error(`unexpected failure: ${formatError(error)}`));
  const release = claimPidFile(config.text('pidfile'));
  try {
    becomeUser(config);
    warnOfLooseConfig(config, log);
    const service = await start();
    if (inBackground) process.send?.('started', () => process.disconnect());
    try {
      log.info(`stopping on ${await Promise.race([signalled, service.failed ?? signalled])}`);
    } finally {
      await stopInTime(service);
    }
    return 0;
  } finally {
    release();
  }
}

/** A daemon that has closed its ports and stays would keep the next one from starting. What it confirmed is stored. */
function stopInTime(service: Service): Promise<void> {
  return new Promise((resolve, reject) => {
    const late = new SaltError('slow-stop', `the daemon had not stopped after ${STOP_SECONDS} s, and ends now`);
    const timer = setTimeout(reject, STOP_SECONDS * 1000, late);
    void service
      .stop()
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}

/** Waits until the copy is up, so that a failure to start still reaches the operator. */
function startInBackground(): Promise<number> {
  const child = spawn(process.execPath, [...process.execArgv, ...process.argv.slice(1)], {
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    env: { ...process.env, [IN_BACKGROUND]: '1' },
  });
  child.stderr?.pipe(process.stderr, { end: false });
  return new Promise((resolve, reject) => {
    child
      .on('message', () => resolve(0))
      .on('close', (code) => resolve(code ?? 1))
      .on('error', reject);
  });
}

function claimPidFile(path: string): () => void {
  const name = basename(process.argv[1] ?? '');
  const other = readOrEmpty(path).trim();
  // After a reboot the number may belong to another program.
  const words = /^\d+$/.test(other) && Number(other) !== process.pid ? readOrEmpty(`/proc/${other}/cmdline`) : '';
  if (words.split('\0').some((word) => basename(word) === name)) {
    throw new SaltError('already-running', `already running as process ${other}`, {
      help: `stop it first; its pid file is ${path}`,
    });
  }
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
    rmSync(path, { force: true });
    writeFileSync(path, String(process.pid), { flag: 'wx', mode: 0o644 });
  } catch (error) {
    throw new SaltError('bad-config', `cannot write the pid file: ${messageOf(error)}`, {
      help: 'run as root, or set root_dir to a folder of your own',
    });
  }
  return () => {
    try {
      rmSync(path, { force: true });
    } catch {
      // A daemon that gave up root may not remove it. The next start sees that it is stale.
    }
  };
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
