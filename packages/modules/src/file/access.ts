import { chmodSync, chownSync, lchownSync, type Stats } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { lookupGroup, lookupUser } from '../host/accounts.js';
import { mustStat } from './paths.js';

export type Account = string | number;

/** Who is to own a path, and its permissions. What is null or missing is left alone. */
export interface Access {
  readonly user?: Account | null | undefined;
  readonly group?: Account | null | undefined;
  readonly mode?: number | null | undefined;
}

/** As a state reports them. */
export type AccessChanges = { user?: Account; group?: Account; mode?: string };

export interface NumericAccess {
  readonly uid: number | undefined;
  readonly gid: number | undefined;
  readonly mode: number | undefined;
}

export function permissionsOf(stats: Pick<Stats, 'mode'>): number {
  return stats.mode & 0o7777;
}

export function formatMode(mode: number): string {
  return mode.toString(8).padStart(4, '0');
}

export function uidOf(user: Account): number | undefined {
  return typeof user === 'number' ? user : (lookupUser(user)?.uid ?? asId(user));
}

export function gidOf(group: Account): number | undefined {
  return typeof group === 'number' ? group : (lookupGroup(group)?.gid ?? asId(group));
}

function asId(digits: string): number | undefined {
  return /^\d+$/.test(digits) ? Number(digits) : undefined;
}

export function userName(uid: number): Account {
  return lookupUser(uid)?.name ?? uid;
}

export function groupName(gid: number): Account {
  return lookupGroup(gid)?.name ?? gid;
}

/** What differs. An unknown user is a difference and no error, since in a dry run an earlier state may be due to add it. */
export function accessChanges(
  stats: Pick<Stats, 'uid' | 'gid' | 'mode'>,
  { user, group, mode }: Access,
): AccessChanges {
  const changes: AccessChanges = {};
  if (user != null && uidOf(user) !== stats.uid) changes.user = user;
  if (group != null && gidOf(group) !== stats.gid) changes.group = group;
  // Links have no permissions of their own.
  const isLink = (stats.mode & 0o170000) === 0o120000;
  if (mode != null && !isLink && mode !== permissionsOf(stats)) changes.mode = formatMode(mode);
  return changes;
}

export function isEmpty(changes: object): boolean {
  return Object.keys(changes).length === 0;
}

/** Throws when the user or the group does not exist. */
export function resolveAccess({ user, group, mode }: Access): NumericAccess {
  const [uid, gid] = [user == null ? undefined : uidOf(user), group == null ? undefined : gidOf(group)];
  if (user != null && uid === undefined) throw new SaltError('unknown-user', `there is no user "${user}"`);
  if (group != null && gid === undefined) throw new SaltError('unknown-group', `there is no group "${group}"`);
  return { uid, gid, mode: mode ?? undefined };
}

export function applyAccess(path: string, access: Access, follow = true): AccessChanges {
  const { uid, gid, mode } = resolveAccess(access);
  const stats = mustStat(path, follow);
  const changes = accessChanges(stats, access);
  const newOwner = changes.user !== undefined || changes.group !== undefined;
  if (newOwner) (follow ? chownSync : lchownSync)(path, uid ?? -1, gid ?? -1);
  // A chown clears the set-id bits, so a wanted mode is set again after one.
  if (mode !== undefined && !stats.isSymbolicLink() && (newOwner || changes.mode)) chmodSync(path, mode);
  return changes;
}

/** The owner that Salt gives links and copies: by default whoever runs it, and that user's own group. */
export function ownerOrDefault({ user, group }: Access): { user: Account; group: Account | undefined } {
  const owner = user ?? userName(process.geteuid?.() ?? 0);
  const primary = lookupUser(owner)?.gid;
  return { user: owner, group: group ?? (primary === undefined ? undefined : groupName(primary)) };
}
