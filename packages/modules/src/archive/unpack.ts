import * as fs from 'node:fs';
import { join } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { type Access, applyAccess } from '../file/access.js';
import { statOf } from '../file/paths.js';
import { removePath } from '../file/tree.js';
import { lookupGroup, lookupUser } from '../host/accounts.js';
import { type Member, type OpenMember, safeParts } from './members.js';

const LONGEST_LINK = 4096;

/** Unpacks into a new, private directory, and gives the members' names. No write passes through a link. */
export async function unpack(members: AsyncIterable<OpenMember>, root: string, keepModes: boolean): Promise<string[]> {
  const names: string[] = [];
  const dress = dresser(keepModes);
  const directories = new Map<string, Member>();
  for await (const member of members) {
    const path = placeOf(root, member.name);
    const isThere = statOf(path, false)?.isDirectory() ?? false;
    if (isThere && member.kind !== 'directory')
      throw new SaltError('bad-archive', `"${member.name}" is both a directory and a file`);
    if (!isThere) {
      removePath(path);
      await create(root, path, member);
    }
    if (member.kind === 'directory') directories.set(path, member);
    else if (member.kind !== 'hardlink') dress(path, member);
    names.push(member.name);
  }
  // Last, and deepest first, since a directory's mode may forbid writing in it.
  for (const [path, member] of [...directories].sort(([a], [b]) => b.length - a.length)) dress(path, member);
  return names;
}

/** The path for a name, with real directories made all the way to it. */
function placeOf(root: string, name: string): string {
  const parts = safeParts(name);
  let folder = root;
  for (const part of parts.slice(0, -1)) {
    folder = join(folder, part);
    const stats = statOf(folder, false);
    if (!stats) fs.mkdirSync(folder);
    else if (!stats.isDirectory())
      throw new SaltError('unsafe-archive', `the member "${name}" leads through a link or a file`);
  }
  return join(root, ...parts);
}

async function create(root: string, path: string, member: OpenMember): Promise<void> {
  if (member.kind === 'special')
    throw new SaltError('bad-archive', `"${member.name}" is a device, a pipe or a sparse file`, {
      help: 'set options, so that tar unpacks it',
    });
  if (member.kind === 'directory') return fs.mkdirSync(path);
  if (member.kind === 'hardlink') return fs.linkSync(placeOf(root, member.target ?? ''), path);
  if (member.kind === 'symlink') return fs.symlinkSync(member.target ?? (await linkText(member)), path);
  const fd = fs.openSync(path, 'wx');
  try {
    for await (const chunk of member.content()) fs.writeFileSync(fd, chunk);
  } finally {
    fs.closeSync(fd);
  }
}

/** A zip keeps a link's target as its content. */
async function linkText(member: OpenMember): Promise<Buffer> {
  let text = Buffer.alloc(0);
  for await (const chunk of member.content()) {
    text = Buffer.concat([text, chunk]);
    if (text.length > LONGEST_LINK) throw new SaltError('bad-archive', `the link "${member.name}" is too long`);
  }
  return text;
}

/** Gives unpacked paths their recorded owner, mode and time. */
function dresser(keepModes: boolean): (path: string, member: Member) => void {
  // Asking for a name that the host lacks costs a process, so each owner is looked up once.
  const owners = new Map<string, Access>();
  return (path, { mode, owner, mtime }) => {
    const key = JSON.stringify(owner ?? null);
    if (owner && !owners.has(key) && process.geteuid?.() === 0) {
      // As with tar, a name that this host knows outranks the recorded id.
      owners.set(key, {
        user: lookupUser(owner.user)?.uid ?? owner.uid,
        group: lookupGroup(owner.group)?.gid ?? owner.gid,
      });
    }
    applyAccess(path, { ...owners.get(key), mode: keepModes ? mode : undefined }, false);
    if (mtime) fs.lutimesSync(path, mtime, mtime);
  };
}
