import { systemFiles } from '../host/system-files.js';

export type Mount = Readonly<Record<'device' | 'mountpoint' | 'fstype' | 'opts', string>>;

/** What is mounted now, in the order of mounting. */
export function readMounts(): Mount[] {
  const unescaped = (word: string): string =>
    word.replace(/\\([0-7]{3})/g, (_, code: string) => String.fromCharCode(parseInt(code, 8)));
  return systemFiles.rows('/proc/self/mounts').map((row) => {
    const [device = '', mountpoint = '', fstype = '', opts = ''] = row.map(unescaped);
    return { device, mountpoint, fstype, opts };
  });
}
