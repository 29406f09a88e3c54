import { flagsIf, operand, optionIf } from '../host/operands.js';
import { mustRun } from '../host/run.js';

interface GroupId {
  readonly name: string;
  readonly gid: number | undefined;
  readonly non_unique: boolean;
}

async function run(program: string, flags: readonly string[], name: string): Promise<boolean> {
  await mustRun([program, ...flags, '--', operand('group', name)]);
  return true;
}

function idFlags({ gid, non_unique }: GroupId): string[] {
  return [...optionIf('--gid', gid), ...flagsIf(gid !== undefined && non_unique, '--non-unique')];
}

export function addGroup(group: GroupId & { readonly system: boolean }): Promise<boolean> {
  return run('groupadd', [...idFlags(group), ...flagsIf(group.system, '--system')], group.name);
}

export function changeGid(group: GroupId): Promise<boolean> {
  return run('groupmod', idFlags(group), group.name);
}

export function deleteGroup(name: string): Promise<boolean> {
  return run('groupdel', [], name);
}

export function setMember(name: string, user: string, isMember: boolean): Promise<boolean> {
  return run('gpasswd', [isMember ? '--add' : '--delete', user], name);
}

export function setMembers(name: string, users: readonly string[]): Promise<boolean> {
  return run('gpasswd', ['--members', users.join(',')], name);
}
