import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const name = p.string('The mount point.');
export const device = p.string('What is mounted: a device, `UUID=…`, `LABEL=…`, a remote path, or a folder to bind.');
export const fstype = p.string('The type of file system.');
export const mkmnt = p.bool('Make the mount point if it is missing.').default(false);
export const opts = p.strings('The mount options, as a list or with commas between.').default('defaults');
export const dump = p.string('The fifth field of fstab.').default('0');
export const passNumber = p.string('The sixth field of fstab: the order of checks at boot.').default('0');
export const config = p.string('The fstab file.').default('/etc/fstab');
export const user = p.string('The user to run mount and umount as.').unsettable();
export const matchOn = p
  .strings('The fields that tell its line of fstab. `auto` is `device`, or `name` where a device may be mounted often.')
  .default('auto');
export const notChange = p.bool('Leave a line that is already in fstab as it is.').default(false);
export const swapName = p.string('The swap device or file.');

const util = p.unsupported('Only mount and umount are used.', 'mount');

export default defineSpecs('mount', {
  active: {
    doc: 'List what is mounted, by mount point.',
    params: { extended: p.bool('Add the ids, root and superblock options of each.').default(false) },
  },
  is_mounted: { doc: 'Tell whether a folder is a mount point.', params: { name } },
  get_mount_from_path: { doc: 'Give the mount point that a path is under.', params: { path: p.string('Any path.') } },
  get_device_from_path: { doc: 'Give the device that a path is on.', params: { path: p.string('Any path.') } },
  fstab: { doc: 'List the lines of fstab, by mount point.', params: { config } },
  set_fstab: {
    doc: 'Add or change a line of fstab. Gives new, change or present.',
    params: {
      name,
      device,
      fstype,
      opts,
      dump,
      pass_num: passNumber,
      config,
      test: p.bool('Only tell what would happen.').default(false),
      match_on: matchOn,
      not_change: notChange,
    },
  },
  rm_fstab: { doc: 'Remove a line of fstab.', params: { name, device, config } },
  mount: {
    doc: 'Mount a file system. With no device, fstab says what.',
    params: { name, device: device.unsettable(), mkmnt, fstype: fstype.unsettable(), opts, user, util },
  },
  remount: {
    doc: 'Change the options of a mounted file system, or mount it.',
    params: { name, device, mkmnt, fstype: fstype.unsettable(), opts, user },
  },
  umount: {
    doc: 'Unmount a file system.',
    params: {
      name,
      device: p.string('Unmount only if this is what is mounted there.').optional(),
      user,
      util,
      lazy: p.bool('Detach it now, and clean up when it is no longer busy.').default(false),
    },
  },
  swaps: { doc: 'List the swap spaces in use.', params: {} },
  swapon: {
    doc: 'Start to use a swap space.',
    params: { name: swapName, priority: p.int('Higher is used first.').optional() },
  },
  swapoff: { doc: 'Stop using a swap space. Gives None if it was not in use.', params: { name: swapName } },
});
