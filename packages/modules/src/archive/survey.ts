import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { archiveStateSpecs, Args } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { accessChanges, isEmpty } from '../file/access.js';
import { absolutePath, childOf, isDirectory, isWithin, refuseRoot, statOf, trimSlashes, walk } from '../file/paths.js';
import { type Format, listMembers, type Member, safeParts, stripComponents, topLevel } from './members.js';
import { parseOptions, type ProgramOptions } from './programs.js';

export type ExtractedArgs = Args<typeof archiveStateSpecs.extracted.params>;

/** How a directory stands to the archive that it is to hold. */
export interface Survey {
  readonly members: readonly Member[];
  readonly program: ProgramOptions | undefined;
  readonly isComplete: boolean;
  /** Paths of another kind than their member, which `force` removes. */
  readonly misfits: readonly string[];
}

export async function survey(file: string, format: Format, target: string, args: ExtractedArgs): Promise<Survey> {
  const program =
    args.options !== null || (format === 'zip' && args.use_cmd_unzip) ? parseOptions(format, args.options) : undefined;
  const listed = await listMembers(file, format);
  for (const { name } of listed) safeParts(name);
  const members = stripComponents(listed, program?.strip ?? 0);
  const tops = topLevel(members);
  if (args.enforce_toplevel && (tops.length > 1 || tops.some(({ kind }) => kind !== 'directory'))) {
    throw new SaltError(
      'flat-archive',
      `the archive is not one top-level directory, and would scatter files in ${target}`,
      {
        help: 'set enforce_toplevel: False, with a directory of its own as name',
      },
    );
  }
  const misfits: string[] = [];
  let isComplete = true;
  for (const { name, kind } of members) {
    const path = join(target, ...safeParts(name));
    const stats = statOf(path, path === target);
    const fits =
      kind === 'directory'
        ? stats?.isDirectory()
        : kind === 'symlink'
          ? stats?.isSymbolicLink()
          : !stats?.isDirectory();
    if (stats && !fits && isReachable(target, path)) misfits.push(path);
    isComplete &&= !!stats && !!fits;
  }
  if (misfits.length > 0 && !args.force && !args.clean && !args.clean_parent) {
    throw new SaltError('in-the-way', `these differ in kind from the archive's members: ${misfits.join(', ')}`, {
      help: 'set force: True to remove them',
    });
  }
  return { members, program, isComplete, misfits };
}

/** Whether no link stands between the target and a path in it, so that removing the path stays inside. */
function isReachable(target: string, path: string): boolean {
  const folder = join(path, '..');
  return (
    folder === target || path === target || (!!statOf(folder, false)?.isDirectory() && isReachable(target, folder))
  );
}

/** The paths directly in the target that the archive fills. */
function ownPaths(target: string, members: readonly Member[]): string[] {
  const firsts = members.flatMap(({ name }) => safeParts(name).slice(0, 1));
  return [...new Set(firsts)].map((first) => join(target, first));
}

/** What must go before unpacking. */
export function doomedPaths(target: string, { members, misfits }: Survey, args: ExtractedArgs): string[] {
  if (!isDirectory(target)) return [];
  if (args.clean || args.clean_parent) refuseRoot(target);
  if (args.clean_parent) return readdirSync(target).map((name) => childOf(target, name));
  return args.clean ? ownPaths(target, members).filter((path) => statOf(path, false)) : [...misfits];
}

/** The unpacked paths that `user` and `group` do not own yet. */
export function wronglyOwned(
  target: string,
  members: readonly Member[],
  { user, group, enforce_ownership_on }: ExtractedArgs,
): string[] {
  if (user === null && group === null) return [];
  const chosen = enforce_ownership_on === null ? undefined : trimSlashes(join(absolutePath(enforce_ownership_on)));
  if (chosen !== undefined && !isWithin(target, chosen))
    throw new SaltError('invalid-argument', `"enforce_ownership_on" must be within ${target}`);
  const describesTarget = target !== '/' && members.some(({ name }) => safeParts(name).length === 0);
  return (chosen !== undefined ? [chosen] : describesTarget ? [target] : ownPaths(target, members)).flatMap((root) => {
    const stats = statOf(root, false);
    const below = stats?.isDirectory() || (stats && root === target) ? walk(root) : [];
    const entries = stats ? [{ path: root, stats }, ...below] : [];
    return entries.filter((entry) => !isEmpty(accessChanges(entry.stats, { user, group }))).map(({ path }) => path);
  });
}
