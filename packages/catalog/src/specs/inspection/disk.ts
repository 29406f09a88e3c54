import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const flags = { args: p.string("Letters of df's flags, from `aHhklPTv`.").default('') };

export default defineSpecs('disk', {
  usage: { doc: 'Give the space of each mounted file system.', params: flags },
  inodeusage: { doc: 'Give the inodes of each mounted file system.', params: flags },
  percent: {
    doc: 'Tell how full each mounted file system is.',
    params: { args: p.string('Only this mount point.').optional() },
  },
  blkid: {
    doc: 'Give the UUID, label and type of block devices.',
    params: {
      device: p.string('Only this device.').optional(),
      token: p.string('Only devices with this attribute, such as `TYPE=ext4`.').optional(),
    },
  },
  fstype: {
    doc: "Give the type of a device's file system, or empty text.",
    params: { device: p.string('The device.') },
  },
  get_fstype_from_path: {
    doc: 'Give the type of the file system that holds a path.',
    params: { path: p.string('The path.') },
  },
});
