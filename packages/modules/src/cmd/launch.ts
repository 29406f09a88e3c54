import { type ChildProcess, spawn, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { closeSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable } from 'node:stream';
import { timerDelay } from '@salt-ts/config/internal';
import { errorCode, messageOf, SaltError } from '@salt-ts/core/internal';
import { findProgram } from '../host/run.js';
import { signalTree } from '../saltutil/running-jobs.js';
import { openInput, openPipe } from './pipes.js';

export interface Identity {
  readonly uid: number;
  readonly gid: number;
  /** Every group, the primary one included. */
  readonly groups: readonly number[];
}

export interface Launch {
  readonly argv: readonly string[];
  readonly cwd: string;
  readonly env: ReadonlyMap<string, string>;
  readonly identity?: Identity | undefined;
  readonly umask?: number | undefined;
  readonly stdin?: string | undefined;
  readonly mergeStderr?: boolean;
  /** In seconds. */
  readonly timeout?: number | undefined;
  readonly onOutput?: ((chunk: Buffer) => void) | undefined;
}

export interface Finished {
  readonly pid: number;
  /** The negated signal, if one ended it. */
  readonly code: number;
  readonly stdout: Buffer;
  readonly stderr: Buffer;
  readonly timedOut: boolean;
}

/** Runs a program until it has exited and its output has ended. */
export async function launch(request: Launch): Promise<Finished> {
  const out = openPipe();
  const err = request.mergeStderr && out ? undefined : openPipe();
  const readers = [out?.reader, err?.reader];
  let timer: NodeJS.Timeout | undefined;
  try {
    const child = start(
      request,
      [out?.writeFd ?? 'pipe', (err ?? (request.mergeStderr ? out : undefined))?.writeFd ?? 'pipe'],
      false,
    );
    [readers[0], readers[1]] = [out?.reader ?? child.stdout, err?.reader ?? child.stderr] as typeof readers;
    const [stdout, stderr]: [Buffer[], Buffer[]] = [[], []];
    const exited = exitOf(child, request);
    const drained = [
      drain(readers[0], stdout, request),
      drain(readers[1], request.mergeStderr ? stdout : stderr, request),
    ];
    let timedOut = false;
    if (request.timeout) {
      const giveUp = (): void => {
        timedOut = true;
        if (child.pid !== undefined && child.exitCode === null && child.signalCode === null)
          signalTree(child.pid, 'SIGKILL');
        for (const reader of readers) reader?.destroy();
      };
      timer = setTimeout(giveUp, timerDelay(request.timeout * 1000));
    }
    const [code] = await Promise.all([exited, ...drained]);
    return { pid: child.pid ?? 0, code, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr), timedOut };
  } finally {
    clearTimeout(timer);
    for (const reader of readers) reader?.destroy();
  }
}

/** Starts a program that outlives this process, and gives its pid. */
export async function launchInBackground(request: Launch): Promise<number> {
  const child = start(request, ['ignore', 'ignore'], true);
  await once(child, 'spawn').catch((error: unknown) => Promise.reject(cannotRun(request, error)));
  child.unref();
  return child.pid ?? 0;
}

function start(request: Launch, outputs: readonly (number | 'pipe' | 'ignore')[], detached: boolean): ChildProcess {
  const { identity, umask, stdin, cwd } = request;
  const input = stdin === undefined ? 'ignore' : (openInput(stdin, identity) ?? 'pipe');
  const stdio: StdioOptions = [input, ...outputs];
  // Node can set a user and a group, but drops the other groups.
  const setpriv = identity && identity.groups.length > 1 ? findProgram('setpriv') : undefined;
  const prefix =
    setpriv && identity
      ? [setpriv, `--reuid=${identity.uid}`, `--regid=${identity.gid}`, `--groups=${identity.groups.join(',')}`, '--']
      : [];
  const [program = '', ...args] = [...prefix, ...request.argv];
  const ids = setpriv ? {} : { uid: identity?.uid, gid: identity?.gid };
  const umaskBefore = umask === undefined ? undefined : process.umask(umask);
  try {
    const child = spawn(program, args, { cwd, env: Object.fromEntries(request.env), stdio, detached, ...ids });
    // A program may exit without reading its input; its exit code tells the story.
    child.stdin?.on('error', () => {}).end(stdin);
    return child;
  } catch (error) {
    throw cannotRun(request, error);
  } finally {
    if (umaskBefore !== undefined) process.umask(umaskBefore);
    for (const fd of new Set(stdio)) if (typeof fd === 'number') closeSync(fd);
  }
}

function exitOf(child: ChildProcess, request: Launch): Promise<number> {
  return new Promise((resolve, reject) => {
    child.once('error', (error) => reject(cannotRun(request, error)));
    child.once('exit', (code, signal) => resolve(code ?? -constants.signals[signal ?? 'SIGKILL']));
  });
}

function drain(stream: Readable | null | undefined, chunks: Buffer[], { onOutput }: Launch): Promise<void> {
  return new Promise((resolve) => {
    if (!stream) return resolve();
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      onOutput?.(chunk);
    });
    stream.on('error', () => {}).once('close', resolve);
  });
}

function cannotRun({ argv, cwd }: Launch, error: unknown): SaltError {
  const reasons = new Map([
    ['ENOENT', 'there is no such program'],
    ['EACCES', `it is not executable, or ${cwd} cannot be entered`],
    ['E2BIG', 'its arguments and environment are too long'],
    ['ERR_INVALID_ARG_VALUE', 'it is empty or holds a NUL character'],
  ]);
  return new SaltError(
    'cannot-run',
    `cannot run "${argv[0]}": ${reasons.get(errorCode(error) ?? '') ?? messageOf(error)}`,
  );
}
