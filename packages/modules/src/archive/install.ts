import { mkdirSync, readdirSync, realpathSync, utimesSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { SaltError, truthy, type Value } from '@salt-ts/core/internal';
import { type Access, applyAccess, permissionsOf } from '../file/access.js';
import { isDirectory, isWithin, mustStat, statOf, walk } from '../file/paths.js';
import { movePath, removePath } from '../file/tree.js';
import { temporaryName } from '../host/atomic-write.js';
import { type Format, type Member, type OpenMember, readArchive, safeParts } from './members.js';
import { type Precedence, type ProgramOptions, unpackWithProgram } from './programs.js';
import { unpack } from './unpack.js';

export interface Installation {
  readonly file: string;
  readonly format: Format;
  readonly target: string;
  /** The members, named as they will land. */
  readonly members: readonly Member[];
  /** Set to unpack with tar or unzip. */
  readonly program?: ProgramOptions | undefined;
  readonly password: string | null;
  readonly keepModes: boolean;
  readonly excludes?: readonly string[];
  /** Who is to own what is unpacked, in place of the owners that the archive records. */
  readonly owner?: Access;
  /** Paths to remove once the archive has proved sound. */
  readonly doomed?: readonly string[];
}

/**
 * Unpacks into a private directory inside the target, and only then moves things into place. So a damaged or
 * hostile archive changes nothing, and each file appears whole.
 */
export async function install(installation: Installation): Promise<string[]> {
  const { target, members, doomed = [], program } = installation;
  const staging = temporaryName(target);
  const root = join(staging, 'root');
  mkdirSync(staging, 0o700);
  try {
    mkdirSync(root);
    const names = await stage(installation, root);
    if (installation.owner) for (const { path } of walk(root)) applyAccess(path, installation.owner, false);
    const described = new Set(
      members.filter(({ kind }) => kind === 'directory').map(({ name }) => join(root, ...safeParts(name))),
    );
    const merge: Merge = {
      bounds: realpathSync.native(target),
      described,
      precedence: program?.precedence ?? 'member',
    };
    checkMerge(root, target, merge, new Set(doomed));
    for (const path of doomed) removePath(path);
    await mergeInto(root, target, merge);
    return names.map((name) => name.replaceAll(root, target));
  } finally {
    removePath(staging);
  }
}

async function stage(
  { file, format, members, program, password, keepModes, excludes = [] }: Installation,
  root: string,
): Promise<string[]> {
  const isLocked = members.some(({ encrypted }) => encrypted);
  if (isLocked && password === null)
    throw new SaltError('encrypted-archive', 'the archive is encrypted', { help: 'give its password' });
  if (program || isLocked) {
    const words = [...(program?.words ?? []), ...(excludes.length > 0 ? ['-x', ...excludes] : [])];
    const printed = await unpackWithProgram(format, resolve(file), root, words, password);
    return program ? printed : members.map(({ name }) => name).filter((name) => !excludes.includes(name));
  }
  async function* wanted(): AsyncGenerator<OpenMember> {
    for await (const member of readArchive(file, format)) if (!excludes.includes(member.name)) yield member;
  }
  return unpack(wanted(), root, keepModes);
}

interface Merge {
  /** The real path of the target. */
  readonly bounds: string;
  /** The staged directories whose owner and mode the archive states. */
  readonly described: ReadonlySet<string>;
  readonly precedence: Precedence;
}

/** Throws if the merge would write through a link that leaves the target, or put a file where a directory is. */
function checkMerge(from: string, to: string, merge: Merge, doomed: ReadonlySet<string>): void {
  for (const name of readdirSync(from)) {
    const [staged, path] = [join(from, name), join(to, name)];
    const present = doomed.has(path) ? undefined : statOf(path, false);
    if (!present) continue;
    const wantsDirectory = mustStat(staged, false).isDirectory();
    if (wantsDirectory ? !isDirectory(path) : present.isDirectory()) {
      throw new SaltError(
        'in-the-way',
        `${path} is ${wantsDirectory ? 'not ' : ''}a directory, unlike the archive's member`,
      );
    }
    if (!wantsDirectory) continue;
    if (present.isSymbolicLink() && !isWithin(merge.bounds, realpathSync.native(path))) {
      throw new SaltError('unsafe-archive', `${path} is a link that leads outside the target`);
    }
    checkMerge(staged, path, merge, doomed);
  }
}

async function mergeInto(from: string, to: string, merge: Merge): Promise<void> {
  const own = mustStat(from);
  // Checked again here, because a link that was fine may since have been redirected by a member.
  if (!isWithin(merge.bounds, realpathSync.native(to)))
    throw new SaltError('unsafe-archive', `${to} leads outside the target`);
  const folder = realpathSync.native(to);
  for (const name of readdirSync(from)) {
    const [staged, path] = [join(from, name), join(folder, name)];
    const [stats, present] = [mustStat(staged, false), statOf(path, false)];
    if (present && stats.isDirectory()) await mergeInto(staged, path, merge);
    else if (
      !present ||
      merge.precedence === 'member' ||
      (merge.precedence === 'newer' && stats.mtimeMs > present.mtimeMs)
    ) {
      await movePath(staged, path);
    }
  }
  if (!merge.described.has(from) || merge.precedence === 'existing') return;
  const owner = process.geteuid?.() === 0 ? { user: own.uid, group: own.gid } : {};
  applyAccess(folder, { ...owner, mode: permissionsOf(own) });
  utimesSync(folder, own.atime, own.mtime);
}

/** Shortens a list of files as `trim_output` asks. Salt notes the cut for zips alone. */
export function trimmed(names: readonly string[], trim: Value, format: Format): string[] {
  const most = !truthy(trim) ? Infinity : typeof trim === 'number' ? trim : 100;
  return [
    ...names.slice(0, most),
    ...(format === 'zip' && names.length > most ? [`List trimmed after ${most} files.`] : []),
  ];
}
