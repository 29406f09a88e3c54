import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import {
  config,
  device,
  dump,
  fstype,
  matchOn,
  mkmnt,
  name,
  notChange,
  opts,
  passNumber,
  swapName,
  user,
} from './mount.js';

const persist = p.bool('Keep its line in fstab.').default(true);
const mount = p.bool('Mount it now.').default(true);
const mountBy = p
  .choice(['device', 'label', 'uuid', 'partlabel', 'partuuid'], 'How fstab names the device.')
  .optional();

export default defineSpecs('mount', {
  mounted: {
    doc: 'Keep a file system mounted, and mount it again when a watched state changes.',
    params: {
      name,
      device,
      fstype,
      mkmnt,
      opts,
      dump,
      pass_num: passNumber,
      config,
      persist,
      mount,
      user,
      match_on: matchOn,
      device_name_regex: p.strings('Patterns of other names that the kernel may show for the device.').default([]),
      extra_mount_invisible_options: p.strings('More options that the kernel does not show.').default([]),
      extra_mount_invisible_keys: p.strings('More `key=` options that the kernel does not show.').default([]),
      extra_mount_ignore_fs_keys: p.dict('By type of file system, `key=` options that are not compared.').optional(),
      extra_mount_translate_options: p.dict('Options, each with what the kernel shows for it.').optional(),
      hidden_opts: p.strings('Options that are not compared.').default([]),
      bind_mount_copy_active_opts: p.bool('Has no effect: fstab gets the options as given.').default(true),
    },
  },
  unmounted: {
    doc: 'Keep a folder free of mounts.',
    params: {
      name,
      device: p.string('Act only if this is what is mounted there.').optional(),
      config,
      persist: p.bool('Remove its line of fstab too.').default(false),
      user,
    },
  },
  swap: { doc: 'Keep a swap space in use.', params: { name: swapName, persist, config } },
  fstab_present: {
    doc: 'Keep a line in fstab, and mount it when the line changes.',
    params: {
      name: device,
      fs_file: name,
      fs_vfstype: fstype,
      fs_mntops: opts,
      fs_freq: dump,
      fs_passno: passNumber,
      mount_by: mountBy,
      config,
      mount,
      match_on: matchOn,
      not_change: notChange,
      fs_mount: p.bool('Has no effect: Salt uses it on AIX only.').default(true),
    },
  },
  fstab_absent: {
    doc: 'Keep a line out of fstab.',
    params: { name: device, fs_file: name, mount_by: mountBy, config },
  },
});
