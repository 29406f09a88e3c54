import { spawnSync } from 'node:child_process';
import { closeSync, constants, existsSync, fchownSync, mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../host/run.js';

// Node gives a child sockets for its standard streams. Linux cannot open a socket by name, so with those
// `echo x > /dev/stderr` and `psql -f /dev/stdin` fail. Commands get real pipes and files instead.

const O_PATH = 0o10000000;
const BATCH = 2;

/** Handles on FIFOs that no longer have a name. Each is a fresh pipe whenever nobody has it open. */
const idle: number[] = [];

function inScratchFolder<T>(work: (folder: string) => T): T | undefined {
  for (const parent of ['/dev/shm', tmpdir()]) {
    let folder: string | undefined;
    try {
      folder = mkdtempSync(join(parent, 'salt-ts-'));
      return work(folder);
    } catch {
      // A command must still run on a host whose disks are full or read-only.
    } finally {
      if (folder !== undefined) rmSync(folder, { recursive: true, force: true });
    }
  }
  return undefined;
}

function makeFifos(): number[] {
  const mkfifo = findProgram('mkfifo');
  if (process.platform !== 'linux' || !mkfifo || !existsSync('/proc/self/fd')) return [];
  const made = inScratchFolder((folder) => {
    const paths = Array.from({ length: BATCH }, (_, index) => join(folder, String(index)));
    // A command that runs as another user may open them too. Nobody else can reach them.
    spawnSync(mkfifo, ['-m', '666', '--', ...paths], { stdio: 'ignore' });
    return paths.map((path) => openSync(path, O_PATH));
  });
  return made ?? [];
}

export interface Pipe {
  readonly reader: Socket;
  /** For the child. The caller closes it once the child has started. */
  readonly writeFd: number;
}

/** Undefined where no real pipe can be had. */
export function openPipe(): Pipe | undefined {
  if (idle.length === 0) idle.push(...makeFifos());
  const handle = idle.pop();
  if (handle === undefined) return undefined;
  const path = `/proc/self/fd/${handle}`;
  const reader = new Socket({
    fd: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
    readable: true,
    writable: false,
  });
  // One that was abandoned may still have a writer, whose output must not reach the next command.
  reader.once('close', () => (reader.readableEnded ? idle.push(handle) : closeSync(handle)));
  return { reader, writeFd: openSync(path, constants.O_WRONLY) };
}

/** A descriptor on a nameless file that holds `text`, or undefined if none can be made. */
export function openInput(text: string, owner: { uid: number; gid: number } | undefined): number | undefined {
  return inScratchFolder((folder) => {
    const path = join(folder, 'input');
    writeFileSync(path, text, { mode: 0o600 });
    const fd = openSync(path, 'r');
    if (owner) fchownSync(fd, owner.uid, owner.gid);
    return fd;
  });
}
