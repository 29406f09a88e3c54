import { implementStates, mountStateSpecs, pending, phases, settled } from '@salt-ts/catalog/internal';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { operand, splitCommas } from '../host/operands.js';
import { runProgram } from '../host/run.js';
import { type FstabEdit, parseFstabLine, removeFstabEntry, setFstabEntry } from './fstab.js';
import { mounted } from './mounted.js';
import { isMountOf, mount, mountAt, readSwaps, resolveDevice, switchSwap, unmount } from './mounts.js';

/** What to do now, and the new lines of fstab if it is to change. */
interface Steps {
  readonly now: boolean;
  readonly lines: readonly string[] | undefined;
}

function withoutEntry(config: string, name: string, device: string | undefined): string[] | undefined {
  const lines = readLines(config);
  const kept = removeFstabEntry(lines, name, device);
  return kept.length < lines.length ? kept : undefined;
}

async function nameInFstab(device: string, by: string | undefined): Promise<string> {
  if (by === undefined) return device;
  const path = await resolveDevice(device);
  if (by === 'device') return path;
  const tag = by.toUpperCase();
  const value = (await runProgram(['blkid', '-s', tag, '-o', 'value', operand('device', path)])).stdout.trim();
  if (value === '') throw new SaltError('no-such-tag', `${device} has no ${tag}`);
  return `${tag}=${value}`;
}

export default implementStates(mountStateSpecs, {
  mounted,
  unmounted: phases({
    async inspect(_context, { name, device, config, persist }): Promise<Steps> {
      const found = mountAt(name);
      return {
        now: found !== undefined && (!device || (await isMountOf(found, device))),
        lines: persist ? withoutEntry(config, name, device) : undefined,
      };
    },
    plan: ({ name, config }, steps) =>
      steps.now || steps.lines
        ? pending(steps, `${name} would be ${steps.now ? 'unmounted' : `removed from ${config}`}`)
        : settled(`${name} is already unmounted`),
    async apply(_context, { name, config, user }, { now, lines }: Steps) {
      if (now) await unmount(name, user);
      if (lines) await writeLines(config, lines);
      return {
        result: true,
        comment: `${name} is now unmounted`,
        changes: { umount: now || undefined, persist: lines && 'purged' },
      };
    },
  }),
  swap: phases({
    async inspect(_context, { name, persist, config }): Promise<Steps> {
      const path = await resolveDevice(name);
      const lines = readLines(config);
      const listed = lines.flatMap((line) => parseFstabLine(line) ?? []).filter(({ fstype }) => fstype === 'swap');
      const isListed = (await Promise.all(listed.map(({ device }) => resolveDevice(device)))).includes(path);
      const entry = { device: name, name: 'none', fstype: 'swap', opts: ['defaults'], dump: '0', pass_num: '0' };
      return {
        now: !readSwaps().has(path),
        lines: persist && !isListed ? setFstabEntry(lines, entry, ['device']).lines : undefined,
      };
    },
    plan: ({ name }, steps) =>
      steps.now || steps.lines
        ? pending(steps, `Swap space ${name} would be set up`)
        : settled(`Swap space ${name} is already in use`),
    async apply(_context, { name, config }, { now, lines }: Steps) {
      if (now) await switchSwap(name, true);
      if (lines) await writeLines(config, lines);
      const stats = now ? readSwaps().get(await resolveDevice(name)) : undefined;
      return {
        result: true,
        comment: `Swap space ${name} is now in use`,
        changes: { ...stats, persist: lines && 'new' },
      };
    },
  }),
  fstab_present: phases({
    async inspect(_context, args) {
      const device = await nameInFstab(args.name, args.mount_by);
      const entry = {
        device,
        name: args.fs_file,
        fstype: args.fs_vfstype,
        opts: splitCommas(args.fs_mntops),
        dump: args.fs_freq,
        pass_num: args.fs_passno,
      };
      return setFstabEntry(readLines(args.config), entry, args.match_on, args.not_change);
    },
    plan: ({ fs_file, config }, edit) =>
      edit.status === 'present'
        ? settled(`${fs_file} is already in ${config}`)
        : pending(edit, `${fs_file} would be written to ${config}`),
    async apply(_context, args, { lines, status }: FstabEdit) {
      await writeLines(args.config, lines);
      const request = { name: args.fs_file, device: args.name, fstype: args.fs_vfstype, opts: args.fs_mntops };
      const mounts = args.mount && args.fs_vfstype !== 'swap' && !mountAt(args.fs_file);
      const problem = mounts ? await mount(request).catch(messageOf) : undefined;
      return {
        result: problem === undefined,
        comment: problem ?? `${args.fs_file} was written to ${args.config}`,
        changes: { persist: status },
      };
    },
  }),
  fstab_absent: phases({
    inspect: async (_context, { name, fs_file, mount_by, config }) =>
      withoutEntry(config, fs_file, await nameInFstab(name, mount_by)),
    plan: ({ fs_file, config }, lines) =>
      lines ? pending(lines, `${fs_file} would be removed from ${config}`) : settled(`${fs_file} is not in ${config}`),
    async apply(_context, { fs_file, config }, lines: string[]) {
      await writeLines(config, lines);
      return { result: true, comment: `${fs_file} was removed from ${config}`, changes: { persist: 'removed' } };
    },
  }),
});
