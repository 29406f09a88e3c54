import { dirname } from 'node:path';
import { implementFunctions, mountFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, dict, SaltError } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { splitCommas } from '../host/operands.js';
import { parseFstabLine, removeFstabEntry, setFstabEntry } from './fstab.js';
import {
  isMountOf,
  mount,
  type Mount,
  mountAt,
  readMounts,
  readSwaps,
  realPath,
  resolveDevice,
  shownOptions,
  switchSwap,
  unmount,
} from './mounts.js';

function describe(one: Mount, extended: boolean): Dict {
  const { name: _name, ...fields } = one;
  const alt_device = one.device.startsWith('/dev/') ? realPath(one.device) : one.device;
  return dict(
    extended
      ? { ...fields, alt_device }
      : { device: one.device, alt_device, fstype: one.fstype, opts: shownOptions(one) },
  );
}

function mountHolding(path: string): Mount | undefined {
  const mounts = readMounts();
  let folder = realPath(path);
  while (!mounts.has(folder) && folder !== '/') folder = dirname(folder);
  return mounts.get(folder);
}

export default implementFunctions(mountFunctionSpecs, {
  active: (_context, { extended }) =>
    new Map(Array.from(readMounts(), ([name, one]) => [name, describe(one, extended)])),
  is_mounted: (_context, { name }) => mountAt(name) !== undefined,
  get_mount_from_path: (_context, { path }) => mountHolding(path)?.name ?? '/',
  get_device_from_path: (_context, { path }) => mountHolding(path)?.device,
  fstab(_context, { config }) {
    const table: Dict = new Map();
    for (const { name, pass_num, ...fields } of readLines(config).flatMap((line) => parseFstabLine(line) ?? [])) {
      // Swap spaces all have the mount point "none".
      let key = name;
      while (table.has(key)) key += '_';
      table.set(key, dict({ ...fields, pass: pass_num }));
    }
    return table;
  },
  async set_fstab(_context, args) {
    const { lines, status } = setFstabEntry(
      readLines(args.config),
      { ...args, opts: splitCommas(args.opts) },
      args.match_on,
      args.not_change,
    );
    if (status !== 'present' && !args.test) await writeLines(args.config, lines);
    return status;
  },
  async rm_fstab(_context, { name, device, config }) {
    const lines = readLines(config);
    const kept = removeFstabEntry(lines, name, device);
    if (kept.length < lines.length) await writeLines(config, kept);
    return true;
  },
  mount: (_context, args) => mount(args).then(() => true),
  remount: (_context, args) => mount(args, mountAt(args.name) !== undefined).then(() => true),
  async umount(_context, { name, device, user, lazy }) {
    const mounted = mountAt(name);
    if (!mounted) return `${name} does not have anything mounted`;
    if (device && !(await isMountOf(mounted, device)))
      throw new SaltError('wrong-device', `${mounted.device} is mounted on ${name}, not ${device}`);
    await unmount(name, user, lazy);
    return true;
  },
  swaps: () => new Map(Array.from(readSwaps(), ([name, stats]) => [name, dict(stats)])),
  async swapon(_context, { name, priority }) {
    const path = await resolveDevice(name);
    const isNew = !readSwaps().has(path);
    if (isNew) await switchSwap(name, true, priority);
    return { stats: readSwaps().get(path), new: isNew };
  },
  swapoff: async (_context, { name }) =>
    readSwaps().has(await resolveDevice(name)) ? switchSwap(name, false).then(() => true) : null,
});
