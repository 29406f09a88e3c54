import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { account, gecos, local, loginclass, name } from './user.js';

const windowsOnly = p.string('Has no effect: Salt uses it on Windows only.').optional();

export default defineSpecs('user', {
  present: {
    doc: 'Keep a user on the host. What is left out is not changed.',
    params: {
      name,
      uid: account.uid,
      gid: account.gid,
      usergroup: account.usergroup,
      groups: p.strings('The other groups, which must exist. An empty list means none.').optional(),
      optional_groups: p.strings('More groups, which are passed over when they do not exist.').optional(),
      remove_groups: p.bool('When any groups are listed, leave those that are not.').default(true),
      home: account.home,
      createhome: account.createhome,
      password: p.string('The hash of the password.').unsettable(),
      hash_password: p.bool('`password` is the password itself, to be hashed with SHA-512 crypt.').default(false),
      enforce_password: p.bool('Put the password back when the user has changed it.').default(true),
      empty_password: p.bool('Let the user log in with no password.').default(false),
      shell: account.shell,
      unique: account.unique,
      system: account.system,
      ...gecos,
      loginclass,
      date: p.string('The day of the last password change: days since 1970, or YYYY-MM-DD.').optional(),
      mindays: p.int('The fewest days between password changes.').unsettable(),
      maxdays: p.int('The most days between password changes.').unsettable(),
      inactdays: p.int('The days after a password expires until the account is locked.').unsettable(),
      warndays: p.int('The days of warning before a password expires.').unsettable(),
      expire: p.string('The day the account expires: days since 1970, YYYY-MM-DD, or -1 for never.').unsettable(),
      win_homedrive: windowsOnly,
      win_profile: windowsOnly,
      win_logonscript: windowsOnly,
      win_description: windowsOnly,
      nologinit: account.nologinit,
      allow_uid_change: p
        .bool("Change an existing user's id, although files outside the home keep the old.")
        .default(false),
      allow_gid_change: p.bool("Change an existing user's primary group.").default(false),
      password_lock: p.bool('Whether the password is locked.').optional(),
      local,
    },
  },
  absent: {
    doc: 'Keep a user off the host.',
    params: {
      name,
      purge: p.bool('Delete the home folder and mail too.').default(false),
      force: p.bool('Go on even if the user is logged in.').default(false),
      local,
    },
  },
});
