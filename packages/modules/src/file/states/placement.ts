import { rmSync, type Stats } from 'node:fs';
import { tmpdir } from 'node:os';
import { type Outcome, pending, type Plan, settled, type StateContext } from '@salt-ts/catalog/internal';
import { type Dict, SaltError } from '@salt-ts/core/internal';
import { temporaryName, writeFileAtomically } from '../../host/atomic-write.js';
import { runProgram } from '../../host/run.js';
import {
  type Access,
  type AccessChanges,
  accessChanges,
  applyAccess,
  formatMode,
  isEmpty,
  type NumericAccess,
  permissionsOf,
  resolveAccess,
} from '../access.js';
import { backUp } from '../backups.js';
import { flagOperands, readFlags, setFlags } from '../chattr.js';
import { type Content, describeChange, holds } from '../content.js';
import { absolutePath, mustStat, statOf } from '../paths.js';
import { discard, hasChecksum, type Origin } from '../sources/origin.js';
import { requireParent } from '../tree.js';

// Putting a whole file in place: what file.managed, file.serialize and file.recurse share.

export interface PlacementOptions {
  readonly makedirs: boolean;
  readonly backup: string | null;
  readonly show_changes: boolean;
  readonly dir_mode?: number | null;
  readonly attrs?: string | null;
  readonly follow_symlinks?: boolean;
  readonly keep_source?: boolean;
  readonly check_cmd?: readonly string[] | undefined;
  readonly tmp_dir?: string | null;
  readonly tmp_ext?: string | null;
}

export interface Target {
  readonly path: string;
  readonly stats: Stats | undefined;
}

export interface Wanted {
  readonly access: Access;
  /** Without it the origin's own content is meant, and without that too any content will do. */
  readonly content?: Content | undefined;
  readonly origin?: Origin | undefined;
}

export interface Placement extends Target, Wanted {
  /** Set when the file exists with other content. */
  readonly diff: string | Dict | undefined;
  readonly accessChanges: AccessChanges;
  readonly flagsDiffer: boolean;
}

export function inspectTarget(name: string): Target {
  const path = absolutePath(name);
  const stats = statOf(path);
  if (stats?.isDirectory() || path.endsWith('/'))
    throw new SaltError('is-a-directory', `${path} is a directory, not a file`);
  return { path, stats };
}

export async function inspectPlacement(
  { path, stats }: Target,
  wanted: Wanted,
  options: PlacementOptions,
): Promise<Placement> {
  const { access, origin } = wanted;
  let { content } = wanted;
  // A checksum spares the download: it can be compared with the file itself.
  const isSpared =
    !content && origin?.checksum && (!stats || (stats.isFile() && (await hasChecksum(path, origin.checksum))));
  if (origin && !content && !isSpared) content = { file: await origin.fetch() };
  let diff: string | undefined;
  if (stats && content) {
    if (!stats.isFile()) throw new SaltError('special-file', `${path} is a pipe, socket or device, not a file`);
    if (!holds(path, stats.size, content))
      diff = options.show_changes ? describeChange({ file: path }, content) : '<show_changes=False>';
  }
  const flagsDiffer = !!stats && !!options.attrs && flagOperands(await readFlags(path), options.attrs).length > 0;
  return {
    path,
    stats,
    access,
    content,
    origin,
    diff,
    accessChanges: stats ? accessChanges(stats, access) : {},
    flagsDiffer,
  };
}

export function planPlacement(options: PlacementOptions, placement: Placement): Plan<Placement> {
  const { path, stats, diff, flagsDiffer, origin } = placement;
  if (!stats) return pending(placement, `${path} would be created`, { newfile: path });
  if (diff !== undefined || flagsDiffer || !isEmpty(placement.accessChanges)) {
    const attrs = flagsDiffer ? options.attrs : undefined;
    return pending(placement, `${path} would be updated`, { diff, ...placement.accessChanges, attrs });
  }
  const outcome = { result: true, comment: `${path} is already as declared` };
  const hasDownloadToDrop = options.keep_source === false && origin?.cached !== undefined;
  return hasDownloadToDrop ? { steps: placement, dryRun: outcome } : { outcome };
}

/** The `plan` of a state whose `inspect` may find nothing to place. */
export function planUnlessExcused(options: PlacementOptions, facts: Placement | { excuse: string }): Plan<Placement> {
  return 'excuse' in facts ? settled(facts.excuse) : planPlacement(options, facts);
}

export async function applyPlacement(
  context: StateContext,
  options: PlacementOptions,
  placement: Placement,
): Promise<Outcome> {
  const { path, stats, diff, access, origin } = placement;
  if (stats && diff === undefined) applyAccess(path, access);
  else {
    const numeric = resolveAccess(access);
    const content = placement.content ?? (origin ? { file: await origin.fetch() } : Buffer.alloc(0));
    const objection = await checkDraft(content, numeric, options);
    if (objection !== undefined) return { result: false, comment: objection, extra: { skip_watch: true } };
    if (stats) await backUp(context.opts, path, options.backup);
    else requireParent(path, options.makedirs, { ...access, mode: options.dir_mode ?? parentMode(access.mode) });
    const followLinks = options.follow_symlinks !== false;
    // A link that is replaced hands on the owner and mode of its target.
    const inherited =
      stats && !followLinks
        ? { uid: numeric.uid ?? stats.uid, gid: numeric.gid ?? stats.gid, mode: numeric.mode ?? permissionsOf(stats) }
        : numeric;
    await writeFileAtomically(path, content, { ...inherited, followLinks });
  }
  const attrs = options.attrs ? await setFlags(path, options.attrs) : undefined;
  if (origin && options.keep_source === false) discard(origin);
  const changes = stats ? { diff, ...placement.accessChanges, attrs } : { ...creationChanges(placement), attrs };
  const changed = Object.values(changes).some((change) => change !== undefined);
  return {
    result: true,
    comment: `${path} ${!changed ? 'is already as declared' : stats ? 'was updated' : 'was created'}`,
    changes,
  };
}

/** Whoever may use the file at all may enter the directories made for it. */
function parentMode(mode: number | null | undefined): number | undefined {
  if (mode == null) return undefined;
  return [0o700, 0o070, 0o007].reduce((bits, who) => (mode & who ? bits | (who & 0o111) : bits), mode & 0o777);
}

/** Salt starts a new file private and its own, and reports each step away from that. */
function creationChanges({ path, access, content, origin }: Placement): Record<string, string | number> {
  const start = { uid: process.geteuid?.() ?? 0, gid: process.getegid?.() ?? 0, mode: 0o600 };
  const changes = accessChanges(start, access);
  const mode = permissionsOf(mustStat(path));
  if (origin && mode !== start.mode) changes.mode = formatMode(mode);
  return { ...(content || origin ? { diff: 'New file' } : { new: `file ${path} created` }), ...changes };
}

/** Why `check_cmd` rejects the content, if it does. */
async function checkDraft(
  content: Content,
  access: NumericAccess,
  options: PlacementOptions,
): Promise<string | undefined> {
  const commands = options.check_cmd?.filter((command) => command.trim() !== '') ?? [];
  if (commands.length === 0) return undefined;
  const draft = temporaryName(options.tmp_dir ?? tmpdir()).replace(/\.tmp$/, () => options.tmp_ext ?? '');
  await writeFileAtomically(draft, content, {
    ...access,
    mode: access.mode ?? 0o600,
    followLinks: false,
    durable: false,
  });
  try {
    for (const command of commands) {
      const { code, stdout, stderr } = await runProgram(['/bin/sh', '-c', `${command.trim()} "$0"`, draft]);
      if (code !== 0) return `check_cmd rejected the new content with exit code ${code}\n${stdout}${stderr}`.trim();
    }
    return undefined;
  } finally {
    rmSync(draft, { force: true });
  }
}
