import {
  implementStates,
  pending,
  type Phases,
  phases,
  type Plan,
  postgresClusterStateSpecs,
  postgresDatabaseStateSpecs,
  postgresExtensionStateSpecs,
  postgresPrivilegesStateSpecs,
  postgresSchemaStateSpecs,
  postgresTablespaceStateSpecs,
  refused,
  settled,
} from '@salt-ts/catalog/internal';
import { type Data, normalizePath, str, toValue } from '@salt-ts/core/internal';
import { absence } from '../database/absence.js';
import { serverPhases } from '../database/access.js';
import { clusterKey, createCluster, dropCluster, listClusters } from './clusters.js';
import * as objects from './objects.js';
import { type Grant, privilegeStatements } from './privileges.js';
import { Psql, type Row, type StateConnection } from './psql.js';

export { group, user } from './role-states.js';

type Named = StateConnection & { readonly name: string };
type List = (psql: Psql) => Promise<Map<string, Row>>;

interface Step {
  readonly verb: string;
  readonly change: Data;
  readonly run: (psql: Psql) => Promise<unknown>;
}

/** A state that keeps one entry of a listing. `decide` gives the step to take, why none can be, or nothing. */
function presence<A extends Named>(
  kind: string,
  list: List,
  decide: (args: A, found: Row | undefined) => Step | string | undefined,
): Phases<A> {
  return serverPhases({
    inspect: async (context, args: A) => (await list(Psql.forState(context, args))).get(args.name),
    plan(args, found): Plan<Step> {
      const step = decide(args, found);
      if (step === undefined) return settled(`The ${kind} ${args.name} is as it should be`);
      if (typeof step === 'string') return refused(`The ${kind} ${args.name} ${step}`);
      return pending(step, `The ${kind} ${args.name} would be ${step.verb}`);
    },
    async apply(context, args, { verb, change, run }: Step) {
      await run(Psql.forState(context, args));
      const changes = new Map([[args.name, toValue(change)]]);
      return { result: true, comment: `The ${kind} ${args.name} was ${verb}`, changes };
    },
  });
}

function creation(run: Step['run']): Step {
  return { verb: 'created', change: 'Present', run };
}

function dropped<A extends Named>(kind: string, list: List, drop: (psql: Psql, args: A) => Promise<true>): Phases<A> {
  return absence(
    kind,
    async (context, args) => (await list(Psql.forState(context, args))).has(args.name),
    (context, args) => drop(Psql.forState(context, args), args),
  );
}

/** The wanted value, if there is one and the server has another. */
function unlike(wanted: string | undefined, actual: string | undefined): string | undefined {
  return wanted && wanted !== actual ? wanted : undefined;
}

/** The server takes `utf-8` for UTF8, and `en_US.utf8` for en_US.UTF-8. */
function loosely(name: string | undefined): string | undefined {
  return name?.toLowerCase().replace(/[-_]/g, '');
}

export const database = implementStates(postgresDatabaseStateSpecs, {
  present: presence('database', objects.listDatabases, (args, found) => {
    if (!found) return creation((psql) => objects.createDatabase(psql, args.name, args));
    const fixed = Object.entries({ Encoding: args.encoding, Collate: args.lc_collate, Ctype: args.lc_ctype });
    const [key, wanted] = fixed.find(([column, value]) => unlike(loosely(value), loosely(found.get(column)))) ?? [];
    if (key) return `has ${key} ${found.get(key)}, which cannot be changed to ${wanted}`;
    const owner = unlike(args.owner, found.get('Owner'));
    const tablespace = unlike(args.tablespace, found.get('Tablespace'));
    if (!owner && !tablespace) return undefined;
    const run: Step['run'] = (psql) => objects.alterDatabase(psql, args.name, { ...args, owner, tablespace });
    return { verb: 'changed', change: 'Parameters changed', run };
  }),
  absent: dropped('database', objects.listDatabases, (psql, { name }) => objects.dropDatabase(psql, name)),
});

export const extension = implementStates(postgresExtensionStateSpecs, {
  present: presence('extension', objects.installedExtensions, (args, found) => {
    const statements = objects.extensionStatements(args, found);
    if (statements.length === 0) return undefined;
    const change = found ? 'Upgraded' : 'Installed';
    return { verb: change.toLowerCase(), change, run: (psql) => psql.run(statements) };
  }),
  absent: dropped('extension', objects.installedExtensions, (psql, args) => objects.dropExtension(psql, args)),
});

export const schema = implementStates(postgresSchemaStateSpecs, {
  present: presence('schema', objects.listSchemas, ({ name, owner }, found) =>
    found ? undefined : creation((psql) => objects.createSchema(psql, name, owner)),
  ),
  absent: dropped('schema', objects.listSchemas, (psql, { name }) => objects.dropSchema(psql, name)),
});

export const tablespace = implementStates(postgresTablespaceStateSpecs, {
  present: presence('tablespace', objects.listTablespaces, (args, found) => {
    if (!found) return creation((psql) => objects.createTablespace(psql, args.name, args.directory, args));
    const location = found.get('Location');
    if (location !== normalizePath(args.directory)) return `is in ${location}, and cannot move to ${args.directory}`;
    const owner = unlike(args.owner, found.get('Owner'));
    const current = found.get('Opts')?.slice(1, -1).split(',') ?? [];
    const options = new Map([...(args.options ?? [])].filter((pair) => !current.includes(pair.map(str).join('='))));
    if (!owner && options.size === 0) return undefined;
    return {
      verb: 'changed',
      change: { ...(owner && { owner }), ...(options.size > 0 && { options }) },
      run: (psql) => objects.alterTablespace(psql, args.name, { new_owner: owner, set_option: options }),
    };
  }),
  absent: dropped('tablespace', objects.listTablespaces, (psql, { name }) => objects.dropTablespace(psql, name)),
});

function privilegeState(verb: 'GRANT' | 'REVOKE'): Phases<Grant & StateConnection> {
  const [done, change] = verb === 'GRANT' ? ['granted', 'Present'] : ['revoked', 'Absent'];
  const subject = ({ name, object_name }: Grant): string => `The privileges of ${name} on ${object_name}`;
  return serverPhases<Grant & StateConnection, string[], string[]>({
    inspect: (context, args) => privilegeStatements(Psql.forState(context, args), verb, args),
    plan: (args, statements) =>
      statements.length === 0
        ? settled(`${subject(args)} are already ${done}`)
        : pending(statements, `${subject(args)} would be ${done}`),
    async apply(context, args, statements) {
      await Psql.forState(context, args).run(statements);
      return { result: true, comment: `${subject(args)} were ${done}`, changes: new Map([[args.name, change]]) };
    },
  });
}

export const privileges = implementStates(postgresPrivilegesStateSpecs, {
  present: privilegeState('GRANT'),
  absent: privilegeState('REVOKE'),
});

export const cluster = implementStates(postgresClusterStateSpecs, {
  present: phases({
    inspect: async (_context, args) => (await listClusters()).get(clusterKey(args)),
    plan(args, found) {
      const key = clusterKey(args);
      if (!found) return pending(key, `The cluster ${key} would be created`);
      return unlike(args.port, String(found.port)) || unlike(args.datadir, found.datadir)
        ? refused(`The cluster ${key} has port ${found.port} and its data in ${found.datadir}, which cannot be changed`)
        : settled(`The cluster ${key} exists`);
    },
    async apply(_context, args, key: string) {
      await createCluster(args);
      return { result: true, comment: `The cluster ${key} was created`, changes: new Map([[key, 'Present']]) };
    },
  }),
  absent: absence(
    'cluster',
    async (_context, args) => (await listClusters()).has(clusterKey(args)),
    (_context, args) => dropCluster(args, true),
  ),
});
