import { implementFunctions, userFunctionSpecs } from '@salt-ts/catalog/internal';
import { listGroups, listUsers, lookupGroup } from '../host/accounts.js';
import { flagsIf, operand, splitCommas } from '../host/operands.js';
import {
  addUser,
  deleteUser,
  describeUser,
  findUser,
  formatGecos,
  type GecosChange,
  modifyUser,
  parseGecos,
  requireUser,
} from './users.js';

function modify(name: string, ...flags: string[]): Promise<boolean> {
  return modifyUser(name, flags).then(() => true);
}

function changeGecos(_context: unknown, args: GecosChange & { name: string }): Promise<boolean> {
  return modify(args.name, '--comment', formatGecos(parseGecos(requireUser(args.name).gecos), args));
}

export default implementFunctions(userFunctionSpecs, {
  add: (_context, args) => addUser(args).then(() => true),
  async delete(context, { name, remove, force }) {
    for (const complaint of await deleteUser(name, remove, force)) context.log.warning(complaint);
    return true;
  },
  info(_context, { name }) {
    const user = findUser(name);
    return user ? describeUser(user) : {};
  },
  getent() {
    const groups = listGroups();
    return listUsers().map((user) => describeUser(user, groups));
  },
  list_users: () =>
    listUsers()
      .map(({ name }) => name)
      .sort(),
  list_groups(_context, { name }) {
    const user = findUser(name);
    return user ? describeUser(user).groups : [];
  },
  primary_group: (_context, { name }) => lookupGroup(requireUser(name).gid)?.name,
  chuid: (_context, { name, uid }) => modify(name, '--uid', String(uid)),
  chgid: (_context, { name, gid }) => modify(name, '--gid', gid),
  chshell: (_context, { name, shell }) => modify(name, '--shell', shell),
  chhome: (_context, { name, home, persist }) => modify(name, '--home', home, ...flagsIf(persist, '--move-home')),
  chgroups: (_context, { name, groups, append }) =>
    modify(name, '--groups', splitCommas(groups).join(','), ...flagsIf(append, '--append')),
  chfullname: changeGecos,
  chroomnumber: changeGecos,
  chworkphone: changeGecos,
  chhomephone: changeGecos,
  chother: changeGecos,
  rename: (_context, { name, new_name }) => modify(name, '--login', operand('user', new_name)),
});
