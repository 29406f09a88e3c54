import {
  implementStates,
  pending,
  type Phases,
  postgresGroupStateSpecs,
  postgresUserStateSpecs,
  settled,
} from '@salt-ts/catalog/internal';
import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { absence } from '../database/absence.js';
import { serverPhases } from '../database/access.js';
import { splitCommas } from '../host/operands.js';
import { hashingOf, passwordMatches } from './passwords.js';
import { literal, Psql, type StateConnection } from './psql.js';
import { ATTRIBUTES, dropRole, listRoles, type RoleSettings, writeRole } from './roles.js';

interface Wanted extends RoleSettings, StateConnection {
  readonly name: string;
  readonly password: Value | undefined;
  readonly default_password?: string | undefined;
  readonly refresh_password: boolean | undefined;
}

interface Facts {
  readonly role: Dict | undefined;
  /** `valid_until` as the server would print it. */
  readonly expiry: string | undefined;
}

function passwordDiffers({ name, password, refresh_password, encrypted }: Wanted, role: Dict): boolean {
  if (password === undefined || password === '') return false;
  if (refresh_password) return true;
  const stored = str(role.get('password') ?? '');
  return password === false ? stored !== '' : !passwordMatches(name, str(password), hashingOf(encrypted), stored);
}

function differences(wanted: Wanted, role: Dict, expiry: string | undefined): Dict {
  const found: Dict = new Map();
  for (const [argument, , , key] of ATTRIBUTES) {
    const value = wanted[argument];
    if (value !== undefined && value !== role.get(key)) found.set(argument, value);
  }
  if (passwordDiffers(wanted, role)) found.set('password', true);
  if (wanted.valid_until && expiry !== role.get('expiry time')) found.set('valid_until', wanted.valid_until);
  const missing = splitCommas(wanted.groups ?? []).filter((group) => !(role.get('groups') as Value[]).includes(group));
  if (missing.length > 0) found.set('groups', missing);
  return found;
}

function present(kind: 'user' | 'group'): Phases<Wanted> {
  return serverPhases<Wanted, Facts, Dict | undefined>({
    async inspect(context, args) {
      const psql = Psql.forState(context, args);
      const roles = await listRoles(psql, args.password !== undefined && !args.refresh_password);
      const [time] = args.valid_until ? await psql.rows(`SELECT ${literal(args.valid_until)}::timestamptz AS at`) : [];
      return { role: roles.get(args.name), expiry: time?.get('at') };
    },
    plan(args, { role, expiry }) {
      if (!role) return pending(undefined, `The ${kind} ${args.name} would be created`);
      const update = differences(args, role, expiry);
      if (update.size === 0) return settled(`The ${kind} ${args.name} is as it should be`);
      return pending(update, `The ${kind} ${args.name} would be changed`, new Map([[args.name, update]]));
    },
    async apply(context, args, update) {
      const { name, password } = args;
      // Only what differs is sent: naming SUPERUSER at all, even to keep it off, takes a superuser.
      const settings: RoleSettings = update
        ? {
            ...Object.fromEntries(update),
            encrypted: args.encrypted,
            rolepassword: update.has('password') ? password : undefined,
          }
        : { ...args, login: args.login ?? kind === 'user', rolepassword: password ?? args.default_password };
      await writeRole(Psql.forState(context, args), update ? 'ALTER' : 'CREATE', name, settings);
      const comment = `The ${kind} ${name} was ${update ? 'changed' : 'created'}`;
      return { result: true, comment, changes: new Map([[name, update ?? 'Present']]) };
    },
  });
}

function absent(kind: string): Phases<StateConnection & { readonly name: string }> {
  return absence(
    kind,
    async (context, args) => (await listRoles(Psql.forState(context, args))).has(args.name),
    (context, args) => dropRole(Psql.forState(context, args), args.name),
  );
}

export const user = implementStates(postgresUserStateSpecs, { present: present('user'), absent: absent('user') });
export const group = implementStates(postgresGroupStateSpecs, { present: present('group'), absent: absent('group') });
