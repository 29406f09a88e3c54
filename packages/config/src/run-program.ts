import { spawn } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { errorCode, SaltError } from '@salt-ts/core/internal';
import { timerDelay } from './timers.js';

export interface RunOptions {
  readonly cwd?: string | undefined;
  /** Added to this process's environment. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  readonly stdin?: string | Uint8Array | undefined;
  /** Runs as this user, with its groups and its HOME. */
  readonly user?: string | undefined;
  /** In seconds. */
  readonly timeout?: number | undefined;
  /** Of standard output. `latin1` keeps every byte. */
  readonly encoding?: 'utf8' | 'latin1';
}

export interface RunResult {
  readonly code: number;
  readonly stdout: string;
  readonly stderr: string;
}

const SYSTEM_FOLDERS = ['/usr/local/sbin', '/usr/local/bin', '/usr/sbin', '/usr/bin', '/sbin', '/bin'];

/** The path of a program on PATH or in the system folders, which a daemon's PATH may lack. */
export function findProgram(name: string): string | undefined {
  const folders = [...(process.env['PATH'] ?? '').split(delimiter).filter(Boolean), ...SYSTEM_FOLDERS];
  return (name.includes('/') ? [name] : folders.map((folder) => join(folder, name))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** Runs a program with no shell, in the C locale so that its output can be parsed. */
export function runProgram(argv: readonly string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, stdin, user, timeout } = options;
  const [name = '', ...args] = user === undefined ? argv : ['runuser', '-u', user, '--', ...argv];
  return new Promise((resolve, reject) => {
    const child = spawn(findProgram(name) ?? name, args, {
      cwd: cwd ?? (user === undefined ? undefined : '/'),
      env: { ...process.env, LC_ALL: 'C.UTF-8', LANGUAGE: 'C', ...env },
    });
    const [out, err]: [Buffer[], Buffer[]] = [[], []];
    const giveUp = (): void => {
      child.kill('SIGKILL');
      reject(new SaltError('timeout', `${argv[0]} did not finish in ${timeout} seconds`));
    };
    const timer = timeout === undefined ? undefined : setTimeout(giveUp, timerDelay(timeout * 1000));
    child.stdout.on('data', (chunk: Buffer) => out.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => err.push(chunk));
    // A program may exit without reading its input; its exit code tells the story.
    child.stdin.on('error', () => {});
    child.stdin.end(stdin);
    child.on('error', (error) => {
      clearTimeout(timer);
      const missing = errorCode(error) === 'ENOENT' && findProgram(name) === undefined;
      reject(
        new SaltError('cannot-run', missing ? `${name} is not installed` : `cannot run ${name}: ${error.message}`),
      );
    });
    child.on('close', (code) => {
      clearTimeout(timer);
      resolve({
        code: code ?? -1,
        stdout: Buffer.concat(out).toString(options.encoding),
        stderr: Buffer.concat(err).toString(),
      });
    });
  });
}

/** As `runProgram`, but gives standard output and throws when the program fails. */
export async function mustRun(argv: readonly string[], options?: RunOptions): Promise<string> {
  const { code, stdout, stderr } = await runProgram(argv, options);
  if (code === 0) return stdout;
  throw new SaltError('program-failed', `${argv[0]} exited with ${code}: ${(stderr || stdout).trim()}`);
}
