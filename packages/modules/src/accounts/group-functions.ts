import { groupFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { listGroups } from '../host/accounts.js';
import { splitCommas } from '../host/operands.js';
import { addGroup, changeGid, deleteGroup, setMember, setMembers } from './groups.js';
import { findGroup } from './users.js';

export default implementFunctions(groupFunctionSpecs, {
  add: (_context, args) => addGroup(args),
  delete: (_context, { name }) => deleteGroup(name),
  info: (_context, { name }) => ({ ...findGroup(name) }),
  getent: () => listGroups().map((group) => ({ ...group })),
  chgid: (_context, args) => changeGid(args),
  adduser: (_context, { name, username }) => setMember(name, username, true),
  deluser: (_context, { name, username }) =>
    findGroup(name)?.members.includes(username) === false || setMember(name, username, false),
  members: (_context, { name, members_list }) => setMembers(name, splitCommas(members_list)),
});
