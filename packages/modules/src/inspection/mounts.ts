import { systemFiles } from '../host/system-files.js';
import { unescapeField } from '../mount/fstab.js';

export type Mount = Readonly<Record<'device' | 'mountpoint' | 'fstype' | 'opts', string>>;

/** What is mounted now, in the order of mounting. */
export function readMounts(): Mount[] {
  return systemFiles.rows('/proc/self/mounts').map((row) => {
    const [device = '', mountpoint = '', fstype = '', opts = ''] = row.map(unescapeField);
    return { device, mountpoint, fstype, opts };
  });
}
