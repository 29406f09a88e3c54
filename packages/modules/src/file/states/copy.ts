import { realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { pending, phases, refused, settled } from '@salt-ts/catalog/internal';
import { dict } from '@salt-ts/core/internal';
import {
  type Access,
  applyAccess,
  groupName,
  ownerOrDefault,
  permissionsOf,
  resolveAccess,
  userName,
} from '../access.js';
import { absolutePath, childOf, expandHome, isDirectory, mustStat, statOf, trimSlashes, walk } from '../paths.js';
import { copyTree, movePath, refuseOverlap, replaceWith, requireParent } from '../tree.js';
import type { FileArgs } from './args.js';

interface Transfer {
  readonly from: string;
  readonly to: string;
}

export const copy = phases({
  inspect(_context, args: FileArgs<'copy'>) {
    const from = expandHome(args.source);
    const stats = mustStat(from);
    const name = absolutePath(args.name);
    const to = args.subdir && stats.isFile() && isDirectory(name) ? childOf(name, basename(from)) : name;
    const access: Access = args.preserve
      ? { user: userName(stats.uid), group: groupName(stats.gid), mode: permissionsOf(stats) }
      : { ...ownerOrDefault(args), mode: args.mode };
    return { from, to, access, taken: statOf(trimSlashes(to), false) !== undefined };
  },
  plan({ force }, facts) {
    const { from, to, taken } = facts;
    return taken && !force
      ? settled(`${to} exists, and force is off`)
      : pending(facts, `${from} would be copied to ${to}`);
  },
  async apply(_context, { makedirs, dir_mode, preserve }, { from, to, access }: Transfer & { access: Access }) {
    resolveAccess(access);
    const [source, target] = [realpathSync.native(from), trimSlashes(to)];
    const owner = { user: access.user, group: access.group };
    refuseOverlap(source, target);
    requireParent(target, makedirs, { ...owner, mode: dir_mode });
    let corrections = {};
    await replaceWith(target, async (draft) => {
      await copyTree(source, draft, preserve);
      if (!preserve && isDirectory(draft)) for (const { path } of walk(draft)) applyAccess(path, owner, false);
      corrections = applyAccess(draft, access);
    });
    return {
      result: true,
      comment: `${from} was copied to ${to}`,
      changes: new Map([[to, from], ...dict(corrections)]),
    };
  },
});

export const rename = phases({
  inspect(_context, { name, source }: FileArgs<'rename'>) {
    const [from, to] = [trimSlashes(expandHome(source)), trimSlashes(absolutePath(name))];
    return { from, to, present: statOf(from, false) !== undefined, taken: statOf(to, false) !== undefined };
  },
  plan({ force }, { from, to, present, taken }) {
    if (!present) return settled(`${from} is no longer there`);
    if (from === to) return refused(`${from} cannot be moved onto itself`);
    return taken && !force
      ? settled(`${to} exists, and force is off`)
      : pending({ from, to }, `${from} would be moved to ${to}`);
  },
  async apply(_context, { makedirs }, { from, to }: Transfer) {
    requireParent(to, makedirs);
    await movePath(from, to);
    return { result: true, comment: `${from} was moved to ${to}`, changes: new Map([[to, from]]) };
  },
});
