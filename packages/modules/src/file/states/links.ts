import { linkSync, readlinkSync, type Stats, symlinkSync } from 'node:fs';
import { dirname, normalize, resolve } from 'node:path';
import { pending, phases, refused, settled } from '@salt-ts/catalog/internal';
import {
  type Access,
  accessChanges,
  applyAccess,
  groupName,
  isEmpty,
  ownerOrDefault,
  resolveAccess,
  userName,
} from '../access.js';
import { absolutePath, statOf, trimSlashes } from '../paths.js';
import { movePath, replaceWith, requireParent } from '../tree.js';
import type { FileArgs } from './args.js';

interface LinkFacts {
  readonly path: string;
  readonly stats: Stats | undefined;
  readonly owner: Access;
  readonly pointsRight: boolean;
  /** The present owner, when it is wrong. */
  readonly wrongOwner: string | undefined;
  readonly backup: { readonly path: string; readonly taken: boolean } | undefined;
}

const sameTarget = (a: string, b: string): boolean =>
  a === b || trimSlashes(normalize(a)) === trimSlashes(normalize(b));

export const symlink = phases({
  inspect(_context, args: FileArgs<'symlink'>): LinkFacts {
    const path = trimSlashes(absolutePath(args.name));
    const stats = statOf(path, false);
    const link = stats?.isSymbolicLink() ? stats : undefined;
    const inherited = args.inherit_user_and_group ? link : undefined;
    const owner = ownerOrDefault({
      user: args.user ?? (inherited && userName(inherited.uid)),
      group: args.group ?? (inherited && groupName(inherited.gid)),
    });
    resolveAccess(owner);
    const aside = stats && !link && args.backupname !== null ? resolve(dirname(path), args.backupname) : undefined;
    return {
      path,
      stats,
      owner,
      pointsRight: !!link && sameTarget(readlinkSync(path), args.target),
      wrongOwner:
        link && !isEmpty(accessChanges(link, owner)) ? `${userName(link.uid)}:${groupName(link.gid)}` : undefined,
      backup: aside === undefined ? undefined : { path: aside, taken: statOf(aside, false) !== undefined },
    };
  },
  plan({ target, force, atomic }, facts) {
    const { path, stats, backup, wrongOwner } = facts;
    if (facts.pointsRight) {
      if (wrongOwner === undefined) return settled(`${path} already points to ${target}`);
      return pending(facts, `${path} would get a new owner`, { ownership: wrongOwner });
    }
    const comment = `${path} would point to ${target}`;
    if (!stats || stats.isSymbolicLink()) return pending(facts, comment, stats ? { change: path } : { new: path });
    if (backup?.taken && !force)
      return refused(`${path} is in the way, and ${backup.path} exists too; set force: True`);
    if (!backup && stats.isDirectory()) return refused(`${path} is a directory, which only backupname moves aside`);
    if (backup || force || atomic) return pending(facts, comment);
    return refused(`${path} exists and is not a link; set force or backupname`);
  },
  async apply(_context, args, { path, owner, backup, pointsRight }: LinkFacts) {
    if (pointsRight) {
      applyAccess(path, owner, false);
      return {
        result: true,
        comment: `${path} has a new owner`,
        changes: { ownership: `${owner.user}:${owner.group ?? ''}` },
      };
    }
    requireParent(path, args.makedirs, { ...owner, mode: args.mode });
    if (backup) {
      requireParent(backup.path, args.makedirs);
      await movePath(path, backup.path, !args.disallow_copy_and_unlink);
    }
    await replaceWith(path, (draft) => {
      symlinkSync(args.target, draft);
      applyAccess(draft, owner, false);
    });
    return { result: true, comment: `${path} now points to ${args.target}`, changes: { new: path } };
  },
});

export const hardlink = phases({
  inspect(_context, args: FileArgs<'hardlink'>) {
    const [path, target] = [absolutePath(args.name), absolutePath(args.target)];
    return { path, target, stats: statOf(path, false), wanted: statOf(target, false) };
  },
  plan({ force }, { path, target, stats, wanted }) {
    if (!wanted || wanted.isDirectory())
      return refused(`the target ${target} ${wanted ? 'is a directory' : 'does not exist'}`);
    if (stats?.isDirectory()) return refused(`${path} is a directory`);
    if (stats?.ino === wanted.ino && stats.dev === wanted.dev) return settled(`${path} is already linked to ${target}`);
    // Replacing a file's only name loses its content.
    const forced = stats?.nlink === 1;
    if (forced && !force) return refused(`${path} is another file; set force: True`);
    return pending(
      { path, target, forced },
      `${path} would be linked to ${target}`,
      forced ? {} : stats ? { change: path } : { new: path },
    );
  },
  async apply(_context, { makedirs, user, group, dir_mode }, { path, target, forced }) {
    requireParent(path, makedirs, { user, group, mode: dir_mode });
    await replaceWith(path, (draft) => linkSync(target, draft));
    const changes = { forced: forced ? 'File for hard link was forcibly replaced' : undefined, new: path };
    return { result: true, comment: `${path} is now linked to ${target}`, changes };
  },
});
