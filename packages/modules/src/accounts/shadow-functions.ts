import { implementFunctions, shadowFunctionSpecs } from '@salt-ts/catalog/internal';
import {
  type AgeingKey,
  findShadow,
  hashPassword,
  readShadows,
  setAgeing,
  setHash,
  toDays,
  withLock,
} from './shadow.js';
import { operand } from '../host/operands.js';
import { mustRun } from '../host/run.js';

const NOBODY = { name: '', passwd: '', lstchg: '', min: '', max: '', warn: '', inact: '', expire: '' };

function ageing<K extends AgeingKey>(key: K) {
  return (_context: unknown, args: { name: string } & Record<K, string | number>): Promise<boolean> =>
    setAgeing(args.name, new Map([[key, toDays(key, args[key])]])).then(() => true);
}

function locking(locked: boolean) {
  return async (_context: unknown, { name }: { name: string }): Promise<boolean> => {
    const hash = findShadow(name)?.passwd;
    if (hash === undefined) return false;
    if (withLock(hash, locked) !== hash)
      await mustRun(['usermod', locked ? '--lock' : '--unlock', '--', operand('user', name)]);
    return findShadow(name)?.passwd.startsWith('!') === locked;
  };
}

export default implementFunctions(shadowFunctionSpecs, {
  info: (_context, { name }) => findShadow(name) ?? NOBODY,
  list_users: () =>
    readShadows()
      .map(({ name }) => name)
      .sort(),
  default_hash: () => '!',
  gen_password: (_context, { password, crypt_salt = '', algorithm }) =>
    hashPassword(password, `$${algorithm === 'sha512' ? 6 : 5}$${crypt_salt}`),
  set_password: (_context, { name, password }) => setHash(name, password).then(() => true),
  del_password: (_context, { name }) => setHash(name, '').then(() => true),
  lock_password: locking(true),
  unlock_password: locking(false),
  set_date: ageing('date'),
  set_expire: ageing('expire'),
  set_mindays: ageing('mindays'),
  set_maxdays: ageing('maxdays'),
  set_warndays: ageing('warndays'),
  set_inactdays: ageing('inactdays'),
});
