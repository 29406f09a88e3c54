import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { name, root } from './user.js';

const days = p.int('A number of days, or -1 for no limit.');
const day = p.string('Days since 1970, YYYY-MM-DD, or -1 for none.');

export default defineSpecs('shadow', {
  info: { doc: "Give a user's password hash and its ageing.", params: { name, root } },
  list_users: { doc: 'List the users in /etc/shadow.', params: { root } },
  default_hash: { doc: 'Give the hash of an account that never had a password.', light: true, params: {} },
  gen_password: {
    doc: 'Hash a password for /etc/shadow.',
    params: {
      password: p.string('The password.'),
      crypt_salt: p.string('The salt. By default, a random one.').optional(),
      algorithm: p.choice(['sha512', 'sha256'], 'The kind of crypt(3) hash.').default('sha512'),
    },
  },
  set_password: {
    doc: "Set a user's password hash.",
    params: {
      name,
      password: p.string('The hash.'),
      use_usermod: p.bool('Has no effect: chpasswd is used, which keeps the hash off the command line.').default(false),
      root,
    },
  },
  del_password: { doc: 'Let a user log in with no password.', params: { name, root } },
  lock_password: { doc: "Lock a user's password.", params: { name, root } },
  unlock_password: { doc: "Unlock a user's password.", params: { name, root } },
  set_date: { doc: 'Set the day of the last password change.', params: { name, date: day, root } },
  set_expire: { doc: 'Set the day the account expires.', params: { name, expire: day, root } },
  set_mindays: { doc: 'Set the fewest days between password changes.', params: { name, mindays: days, root } },
  set_maxdays: { doc: 'Set the most days between password changes.', params: { name, maxdays: days, root } },
  set_warndays: { doc: 'Set the days of warning before a password expires.', params: { name, warndays: days, root } },
  set_inactdays: {
    doc: 'Set the days after a password expires until the account is locked.',
    params: { name, inactdays: days, root },
  },
});
