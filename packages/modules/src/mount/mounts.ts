import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { readLines } from '../host/line-file.js';
import { flagsIf, operand, optionIf, splitCommas } from '../host/operands.js';
import { mustRun, runProgram } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';
import { unescapeField, withoutEndSlash } from './fstab.js';

/** A line of /proc/self/mountinfo. */
export interface Mount {
  readonly mountid: string;
  readonly parentid: string;
  readonly major: string;
  readonly minor: string;
  readonly root: string;
  readonly name: string;
  readonly opts: string[];
  readonly fstype: string;
  readonly device: string;
  readonly superopts: string[];
}

export interface MountRequest {
  readonly name: string;
  readonly device?: string | undefined;
  readonly fstype?: string | undefined;
  readonly opts: readonly string[];
  readonly mkmnt?: boolean;
  readonly user?: string | undefined;
}

export function parseMountInfo(line: string): Mount {
  const fields = line.split(' ').map(unescapeField);
  const [mountid = '', parentid = '', numbers = '', root = '', name = '', opts = ''] = fields;
  const [fstype = '', device = '', superopts = ''] = fields.slice(fields.indexOf('-', 6) + 1);
  const [major = '', minor = ''] = numbers.split(':');
  return {
    mountid,
    parentid,
    major,
    minor,
    root,
    name,
    opts: opts.split(','),
    fstype,
    device,
    superopts: superopts.split(','),
  };
}

/** By mount point. Of several in one place, the last hides the others. */
export function readMounts(): Map<string, Mount> {
  return new Map(
    readLines('/proc/self/mountinfo')
      .map(parseMountInfo)
      .map((mount) => [mount.name, mount]),
  );
}

/** Whether a mount can be written is its own setting, whatever its file system says. */
export function shownOptions({ opts, superopts }: Mount): string[] {
  return [...opts, ...superopts.filter((option) => option !== 'rw' && option !== 'ro')];
}

export function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : resolve(path);
}

/** The table is asked first, since a look at a dead network mount would hang. */
export function mountAt(name: string): Mount | undefined {
  const mounts = readMounts();
  return mounts.get(resolve(name)) ?? mounts.get(realPath(name));
}

/** The path of a device that is named by a tag, such as `UUID=`. */
export async function resolveDevice(device: string): Promise<string> {
  const tagged = /^(PART)?(UUID|LABEL)=/i.test(device);
  const path = tagged
    ? (await runProgram(['findfs', device.replace(/^\w+/, (tag) => tag.toUpperCase())])).stdout.trim()
    : device;
  return /^\/(?!\/)/.test(path) ? realPath(path) : path || device;
}

/** Whether `device`, under whatever name, is what is mounted. */
export async function isMountOf(mount: Mount, device: string): Promise<boolean> {
  if (withoutEndSlash(mount.device) === withoutEndSlash(device)) return true;
  const path = await resolveDevice(device);
  const stats = path.startsWith('/') ? statSync(path, { throwIfNoEntry: false }) : undefined;
  // File systems with no device, such as tmpfs, take any word for one.
  if (!stats)
    return !/[/:=]/.test(device + mount.device) && /^(tmpfs|ramfs|proc|sysfs|devpts|cgroup2?)$/.test(mount.fstype);
  const top = statSync(mount.name);
  if (stats.isBlockDevice()) return stats.rdev === top.dev || path === realPath(mount.device);
  const isBound = stats.dev === top.dev && stats.ino === top.ino;
  return isBound || systemFiles.text(`/sys/dev/block/${mount.major}:${mount.minor}/loop/backing_file`) === path;
}

export async function mount({ name, device, fstype, opts, mkmnt, user }: MountRequest, again = false): Promise<void> {
  if (mkmnt && !existsSync(name)) mkdirSync(name, { recursive: true });
  const options = [...flagsIf(again, 'remount'), ...splitCommas(opts).filter((option) => option !== 'defaults')];
  const flags = [...optionIf('-t', fstype || undefined), ...optionIf('-o', options.join(',') || undefined)];
  await mustRun(['mount', ...flags, ...(device ? [operand('device', device)] : []), resolve(name)], { user });
}

export async function unmount(name: string, user: string | undefined, lazy = false): Promise<void> {
  await mustRun(['umount', ...flagsIf(lazy, '-l'), resolve(name)], { user });
}

export function readSwaps(): Map<string, Record<string, string | undefined>> {
  const rows = systemFiles.rows('/proc/swaps').slice(1);
  return new Map(
    rows.map(([name = '', type, size, used, priority]) => [unescapeField(name), { type, size, used, priority }]),
  );
}

export async function switchSwap(name: string, on: boolean, priority?: number): Promise<void> {
  await mustRun([on ? 'swapon' : 'swapoff', ...optionIf('-p', priority), operand('swap space', name)]);
}
