import { closeSync, openSync, utimesSync } from 'node:fs';
import { pending, type Phases, phases, refused, settled } from '@salt-ts/catalog/internal';
import { mustRun } from '../../host/run.js';
import { type Access, applyAccess, formatMode, resolveAccess } from '../access.js';
import { absolutePath, expandHome, refuseRoot, statOf, trimSlashes } from '../paths.js';
import { removePath, requireParent } from '../tree.js';
import type { FileArgs } from './args.js';

export const absent = phases({
  inspect(_context, { name }: FileArgs<'absent'>) {
    const path = absolutePath(name);
    refuseRoot(trimSlashes(path));
    return { path, exists: statOf(trimSlashes(path), false) !== undefined };
  },
  plan: (_args, { path, exists }) =>
    exists ? pending(path, `${path} would be removed`, { removed: path }) : settled(`${path} is already absent`),
  apply(_context, _args, path: string) {
    removePath(path);
    return { result: true, comment: `${path} was removed`, changes: { removed: path } };
  },
});

function assertion(wanted: boolean): Phases<{ name: string }> {
  return phases({
    inspect: (_context, { name }: { name: string }) => statOf(expandHome(name)) !== undefined,
    plan: ({ name }, found) => (found === wanted ? settled : refused)(`${name} ${found ? 'exists' : 'does not exist'}`),
    apply: () => ({ result: true, comment: '' }),
  });
}

export const exists = assertion(true);
export const missing = assertion(false);

export function touchFile(path: string, atime?: number, mtime?: number): void {
  if (!statOf(path)) closeSync(openSync(path, 'a'));
  const now = Date.now() / 1000;
  utimesSync(path, atime ?? now, mtime ?? now);
}

export const touch = phases({
  inspect(_context, { name }: FileArgs<'touch'>) {
    const path = absolutePath(name);
    return { path, changes: statOf(path) ? { touched: path } : { new: path } };
  },
  plan: (_args, facts) => pending(facts, `${facts.path} would be touched`, facts.changes),
  apply(_context, { makedirs, atime, mtime }, { path, changes }) {
    requireParent(path, makedirs);
    touchFile(path, atime, mtime);
    return { result: true, comment: `${path} was touched`, changes };
  },
});

const NODE_KINDS = { p: 'Fifo pipe', c: 'Character device', b: 'Block device' };

async function makeNode(path: string, kind: keyof typeof NODE_KINDS, numbers: number[], access: Access): Promise<void> {
  const { mode = 0o600 } = resolveAccess(access);
  await mustRun([
    'mknod',
    '-m',
    formatMode(mode & 0o777),
    '--',
    path,
    kind,
    ...(kind === 'p' ? [] : numbers.map(String)),
  ]);
  applyAccess(path, access);
}

export const mknod = phases({
  inspect(_context, { name }: FileArgs<'mknod'>) {
    const path = absolutePath(name);
    return { path, stats: statOf(path, false) };
  },
  plan({ ntype, major, minor }, { path, stats }) {
    if (!stats) return pending(path, `${path} would be created`);
    const isDevice = ntype === 'c' ? stats.isCharacterDevice() : stats.isBlockDevice();
    const device = (minor & 0xff) + major * 0x100 + (minor >> 8) * 0x100000;
    const isRight = ntype === 'p' ? stats.isFIFO() : isDevice && stats.rdev === device;
    return isRight ? settled(`${path} is already there`) : refused(`${path} exists and is something else`);
  },
  async apply(_context, args, path: string) {
    await makeNode(path, args.ntype, [args.major, args.minor], args);
    return {
      result: true,
      comment: `${path} was created`,
      changes: { new: `${NODE_KINDS[args.ntype]} ${path} created.` },
    };
  },
});
