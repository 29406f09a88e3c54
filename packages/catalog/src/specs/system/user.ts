import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const name = p.string('The user.');
export const root = p.unsupported('Only the accounts of the running system are managed.');
export const local = p.unsupported("The shadow suite's tools are used, and not libuser's.", false);
export const loginclass = p.string('Has no effect: Linux has no login classes.').optional();

export const account = {
  uid: p.int('The user id.').unsettable(),
  gid: p.string('The primary group, by id or name.').unsettable(),
  usergroup: p.bool("Whether the primary group is one with the user's name, made along with the user.").optional(),
  groups: p.strings('The other groups.').optional(),
  home: p.string('The home folder.').optional(),
  createhome: p.bool('Make the home folder if it is missing.').default(true),
  shell: p.string('The login shell.').unsettable([false]),
  unique: p.bool('Refuse a user id that is taken.').default(true),
  system: p.bool('Choose the id from the range for system accounts.').default(false),
  nologinit: p.bool('Keep a new user out of the lastlog and faillog databases.').default(false),
};

export const gecos = {
  fullname: p.string('The full name.').optional(),
  roomnumber: p.string('The room number.').optional(),
  workphone: p.string('The telephone number at work.').optional(),
  homephone: p.string('The telephone number at home.').optional(),
  other: p.string('The rest of the GECOS field.').optional(),
};

const text = p.string('The new value.');

export default defineSpecs('user', {
  add: {
    doc: 'Add a user, with useradd.',
    params: {
      name,
      uid: account.uid,
      gid: account.gid,
      groups: account.groups,
      home: account.home,
      shell: account.shell,
      unique: account.unique,
      system: account.system,
      ...gecos,
      createhome: account.createhome,
      loginclass,
      nologinit: account.nologinit,
      root,
      usergroup: account.usergroup,
      local,
    },
  },
  delete: {
    doc: 'Delete a user.',
    params: {
      name,
      remove: p.bool('Delete the home folder and mail too.').default(false),
      force: p.bool('Go on even if the user is logged in.').default(false),
      root,
      local,
    },
  },
  info: { doc: 'Describe a user, or give an empty dict.', params: { name, root } },
  getent: {
    doc: 'Describe every user.',
    params: { refresh: p.bool('Has no effect: the answer is always fresh.').default(false), root },
  },
  list_users: { doc: 'List the names of the users.', params: { root } },
  list_groups: { doc: "List a user's groups, the primary one included.", params: { name } },
  primary_group: { doc: "Name a user's primary group.", params: { name } },
  chuid: { doc: "Change a user's id.", params: { name, uid: p.int('The new id.'), root } },
  chgid: { doc: "Change a user's primary group.", params: { name, gid: p.string('The group, by id or name.'), root } },
  chshell: { doc: "Change a user's shell.", params: { name, shell: text, root } },
  chhome: {
    doc: "Change a user's home folder.",
    params: { name, home: text, persist: p.bool('Move its content there.').default(false), root },
  },
  chgroups: {
    doc: "Set a user's other groups.",
    params: {
      name,
      groups: p.strings('The groups, as a list or with commas between.'),
      append: p.bool('Keep the present groups too.').default(false),
      root,
    },
  },
  chfullname: { doc: "Change a user's full name.", params: { name, fullname: text, root } },
  chroomnumber: { doc: "Change a user's room number.", params: { name, roomnumber: text, root } },
  chworkphone: { doc: "Change a user's telephone number at work.", params: { name, workphone: text, root } },
  chhomephone: { doc: "Change a user's telephone number at home.", params: { name, homephone: text, root } },
  chother: { doc: "Change the rest of a user's GECOS field.", params: { name, other: text, root } },
  rename: { doc: 'Rename a user.', params: { name, new_name: text, root } },
});
