import { diskFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict, SaltError, toValue } from '@salt-ts/core/internal';
import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { runProgram } from '../host/run.js';
import { readMounts } from './mounts.js';

type Row = Record<'filesystem' | 'total' | 'used' | 'free' | 'percent', string>;

const NOTHING_FOUND = 2;

export default implementFunctions(diskFunctionSpecs, {
  usage: (_, { args }) =>
    diskFree(args, ({ filesystem, total, used, free, percent }) => ({
      filesystem,
      '1K-blocks': total,
      used,
      available: free,
      capacity: percent,
    })),
  inodeusage: (_, { args }) =>
    diskFree(`i${args}`, ({ filesystem, total, used, free, percent }) => ({
      inodes: total,
      used,
      free,
      use: percent,
      filesystem,
    })),
  async percent({ log }, { args: mountpoint }) {
    const all = await diskFree('', ({ percent }) => percent);
    if (mountpoint === undefined) return all;
    if (!all.has(mountpoint)) log.error(`nothing is mounted at ${mountpoint}`);
    return all.get(mountpoint) ?? dict();
  },
  async blkid(_, { device, token }) {
    const selection = device === undefined ? (token === undefined ? [] : ['-t', token]) : ['--', device];
    const { code, stdout, stderr } = await runProgram(['blkid', ...selection]);
    if (code !== 0 && code !== NOTHING_FOUND)
      throw new SaltError('program-failed', `blkid exited with ${code}: ${stderr.trim()}`);
    return parseBlkid(stdout);
  },
  async fstype(_, { device }) {
    const { stdout } = await runProgram(['lsblk', '--noheadings', '--nodeps', '--output', 'FSTYPE', '--', device]);
    return stdout.trim() || (readMounts().findLast((mount) => mount.device === device)?.fstype ?? '');
  },
  get_fstype_from_path(_, { path }) {
    let existing = resolve(path);
    while (!existsSync(existing)) existing = dirname(existing);
    const place = `${realpathSync(existing)}/`;
    const holders = readMounts().filter(({ mountpoint }) => mountpoint === '/' || place.startsWith(`${mountpoint}/`));
    return holders.sort((a, b) => a.mountpoint.length - b.mountpoint.length).at(-1)?.fstype ?? '';
  },
});

async function diskFree(flags: string, describe: (row: Row) => Data): Promise<Dict> {
  const unknown = /[^aHhiklPTv]/.exec(flags)?.[0];
  if (unknown) throw new SaltError('invalid-argument', `"${unknown}" is not a flag that can be passed to df`);
  // df fails when one mount cannot be read, and still lists the others.
  const { stdout } = await runProgram(['df', `-kP${flags}`]);
  const rows = stdout.matchAll(/^(.+?) +([\d-]\S*) +(\S+) +(\S+) +(\d+%|-) +(\/.*)$/gm);
  return new Map(
    Array.from(rows, ([, filesystem = '', total = '', used = '', free = '', percent = '', mountpoint = '']) => [
      mountpoint,
      toValue(describe({ filesystem, total, used, free, percent })),
    ]),
  );
}

export function parseBlkid(output: string): Dict {
  const attributes = (text: string): Dict =>
    new Map(
      Array.from(text.matchAll(/(\w+)="((?:[^"\\]|\\.)*)"/g), ([, key = '', value = '']) => [
        key,
        value.replace(/\\(.)/g, '$1'),
      ]),
    );
  return new Map(
    Array.from(output.matchAll(/^(\S+): (.*)/gm), ([, device = '', text = '']) => [device, attributes(text)]),
  );
}
