import {
  implementStates,
  mysqlDatabaseStateSpecs,
  mysqlGrantsStateSpecs,
  mysqlUserStateSpecs,
  pending,
  refused,
  settled,
} from '@salt-ts/catalog/internal';
import type { Dict } from '@salt-ts/core/internal';
import { absence } from '../database/absence.js';
import { serverPhases } from '../database/access.js';
import * as accounts from './accounts.js';
import { type Database, dropDatabase, readDatabase, writeDatabase } from './databases.js';
import { addGrant, heldPrivileges, holdsAll, revocable, revoke } from './grants.js';
import { administer, type Row } from './session.js';

export { query } from './query-states.js';

/** Newer servers show utf8 as utf8mb3. */
function charsetName(name: string | null | undefined): string | undefined {
  return name?.toLowerCase().replace('utf8mb3', 'utf8');
}

function charsetChanges(wanted: Database, found: Row): Dict {
  const changes: Dict = new Map();
  for (const key of ['character_set', 'collate'] as const) {
    const [before = null, now] = [found.get(key), wanted[key]];
    if (now && charsetName(now) !== charsetName(before)) changes.set(key, new Map(Object.entries({ before, now })));
  }
  return changes;
}

export const database = implementStates(mysqlDatabaseStateSpecs, {
  present: serverPhases({
    inspect: (context, { name, connection }) => administer(context, connection, (db) => readDatabase(db, name)),
    plan(args, found) {
      if (!found) return pending(undefined, `The database ${args.name} would be created`);
      const changes = charsetChanges(args, found);
      if (changes.size === 0) return settled(`The database ${args.name} is as it should be`);
      return pending(changes, `The database ${args.name} would be changed`, changes);
    },
    async apply(context, args, changes: Dict | undefined) {
      await administer(context, args.connection, (db) => writeDatabase(db, changes ? 'ALTER' : 'CREATE', args));
      const comment = `The database ${args.name} was ${changes ? 'changed' : 'created'}`;
      return { result: true, comment, changes: changes ?? new Map([[args.name, 'Present']]) };
    },
  }),
  absent: absence(
    'database',
    (context, { name, connection }) => administer(context, connection, async (db) => !!(await readDatabase(db, name))),
    (context, { name, connection }) => administer(context, connection, (db) => dropDatabase(db, name)),
  ),
});

export const user = implementStates(mysqlUserStateSpecs, {
  present: serverPhases({
    async inspect(context, args) {
      const wanted = { ...args, user: args.name };
      const row = await accounts.administerAccount(context, wanted, (db) => accounts.readAccount(db, wanted));
      return row && { matches: await accounts.hasCredentials(context, row, wanted) };
    },
    plan(args, found) {
      const subject = `The user ${args.name}@${args.host}`;
      if (accounts.lacksPassword({ ...args, user: args.name })) {
        return refused(`${subject} would have no password: ${accounts.NO_PASSWORD}`);
      }
      if (found?.matches) return settled(`${subject} is as it should be`);
      return pending(found !== undefined, `${subject} would ${found ? 'get another password' : 'be created'}`);
    },
    async apply(context, args, exists: boolean) {
      const wanted = { ...args, user: args.name };
      const verb = exists ? 'ALTER' : 'CREATE';
      await accounts.administerAccount(context, wanted, (db) => accounts.writeAccount(db, verb, wanted));
      const comment = `The user ${args.name}@${args.host} ${exists ? 'got another password' : 'was created'}`;
      return { result: true, comment, changes: new Map([[args.name, exists ? 'Updated' : 'Present']]) };
    },
  }),
  absent: absence(
    'user',
    (context, { name, host, connection }) =>
      administer(context, connection, async (db) => !!(await accounts.readAccount(db, { user: name, host }))),
    (context, { name, host, connection }) =>
      administer(context, connection, (db) => accounts.dropAccount(db, { user: name, host })),
  ),
});

function privilegesOf(grant: { user: string; host: string; database: string }): string {
  return `The privileges of ${grant.user}@${grant.host} on ${grant.database}`;
}

export const grants = implementStates(mysqlGrantsStateSpecs, {
  present: serverPhases({
    inspect: (context, args) => administer(context, args.connection, (db) => heldPrivileges(db, args)),
    plan(args, held) {
      if (holdsAll(held, args)) return settled(`${privilegesOf(args)} are already granted`);
      return pending(args.revoke_first ? [...held] : [], `${privilegesOf(args)} would be granted`);
    },
    async apply(context, args, old: string[]) {
      await administer(context, args.connection, async (db) => {
        await revoke(db, args, old);
        await addGrant(db, args, args.ssl_option);
      });
      return {
        result: true,
        comment: `${privilegesOf(args)} were granted`,
        changes: new Map([[args.name, 'Present']]),
      };
    },
  }),
  absent: serverPhases({
    inspect: (context, args) => administer(context, args.connection, (db) => heldPrivileges(db, args)),
    plan(args, held) {
      const privileges = revocable(held, args);
      if (privileges.length === 0) return settled(`${privilegesOf(args)} are already revoked`);
      return pending(privileges, `${privilegesOf(args)} would be revoked`);
    },
    async apply(context, args, privileges: string[]) {
      await administer(context, args.connection, (db) => revoke(db, args, privileges));
      return { result: true, comment: `${privilegesOf(args)} were revoked`, changes: new Map([[args.name, 'Absent']]) };
    },
  }),
});
