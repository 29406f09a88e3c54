import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { local, root } from './user.js';

export const name = p.string('The group.');
export const gid = p.int('The group id.');
export const system = p.bool('Choose the id from the range for system accounts.').default(false);
export const nonUnique = p.bool('Accept a group id that is taken.').default(false);
const username = p.string('The user.');

export default defineSpecs('group', {
  add: { doc: 'Add a group.', params: { name, gid: gid.unsettable(), system, root, non_unique: nonUnique, local } },
  delete: { doc: 'Delete a group.', params: { name, root, local } },
  info: { doc: 'Describe a group, or give an empty dict.', params: { name, root } },
  getent: {
    doc: 'Describe every group.',
    params: { refresh: p.bool('Has no effect: the answer is always fresh.').default(false), root },
  },
  chgid: { doc: "Change a group's id.", params: { name, gid, root, non_unique: nonUnique } },
  adduser: { doc: 'Add a user to a group.', params: { name, username, root } },
  deluser: { doc: 'Take a user out of a group.', params: { name, username, root } },
  members: {
    doc: "Replace a group's members.",
    params: { name, members_list: p.strings('The users, as a list or with commas between.'), root },
  },
});
