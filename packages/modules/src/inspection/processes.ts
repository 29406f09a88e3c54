import { readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { lookupUser } from '../host/accounts.js';
import { systemFiles } from '../host/system-files.js';

export const PROCESS_STATES: Readonly<Record<string, string>> = {
  R: 'running',
  S: 'sleeping',
  D: 'disk-sleep',
  T: 'stopped',
  t: 'tracing-stop',
  Z: 'zombie',
  X: 'dead',
  I: 'idle',
  P: 'parked',
};

const KERNEL_NAME_LIMIT = 15;

export interface Process {
  readonly pid: number;
  readonly name: string;
  readonly cmdline: string[];
  readonly status: string;
  readonly username: string;
  /** Real, effective and saved. */
  readonly uids: number[];
  readonly gids: number[];
  /** A field of /proc/PID/stat, by its number in proc(5). */
  readonly stat: (field: number) => number;
}

export function processIds(): number[] {
  return systemFiles
    .list('/proc')
    .map(Number)
    .filter(Number.isInteger)
    .sort((a, b) => a - b);
}

/** Every process but this one, whose own command line would match whatever it was asked to look for. */
export function otherProcesses(): Process[] {
  const names = new Map<number, string>();
  return processIds().flatMap((pid) => (pid === process.pid ? [] : (readProcess(pid, names) ?? [])));
}

/** Undefined if it has gone. `userNames` keeps the names that were looked up. */
export function readProcess(pid: number, userNames = new Map<number, string>()): Process | undefined {
  // The name may hold spaces and parentheses; the last `)` ends it.
  const [, short, rest] = /\((.*)\) (.*)/s.exec(systemFiles.text(`/proc/${pid}/stat`) ?? '') ?? [];
  if (short === undefined || rest === undefined) return undefined;
  const fields = rest.split(' ');
  const status = systemFiles.fields(`/proc/${pid}/status`);
  const ids = (name: string): number[] => (status.get(name) ?? '').split('\t', 3).map(Number);
  const line = systemFiles.bytes(`/proc/${pid}/cmdline`)?.toString().replace(/\0+$/, '') ?? '';
  const cmdline = line === '' ? [] : line.split('\0');
  const program = basename(cmdline[0] ?? '');
  const [uid = 0] = ids('Uid');
  const username = userNames.get(uid) ?? lookupUser(uid)?.name ?? String(uid);
  userNames.set(uid, username);
  return {
    pid,
    name: short.length === KERNEL_NAME_LIMIT && program.startsWith(short) ? program : short,
    cmdline,
    status: PROCESS_STATES[fields[0] ?? ''] ?? '?',
    username,
    uids: ids('Uid'),
    gids: ids('Gid'),
    stat: (field) => Number(fields[field - 3]),
  };
}

/** As `ps` shows it: a kernel thread has only its name, in brackets. */
export function commandOf({ cmdline, name }: Process): string {
  return cmdline.length > 0 ? cmdline.join(' ') : `[${name}]`;
}

/** Where a link in a process's folder leads, or null if it is gone or hidden from us. */
export function processLink(pid: number, name: string): string | null {
  try {
    return readlinkSync(`/proc/${pid}/${name}`);
  } catch {
    return null;
  }
}
