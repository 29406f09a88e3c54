import { existsSync } from 'node:fs';
import {
  callFunction,
  type Context,
  implementStates,
  mysqlQueryStateSpecs,
  pending,
  type Phases,
  refused,
  settled,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { type Dict, isDict, repr, str, type Value } from '@salt-ts/core/internal';
import { serverPhases } from '../database/access.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { readDatabase } from './databases.js';
import { type Query, readScript, runQueries } from './queries.js';
import { administer } from './session.js';

interface Wanted extends Query {
  readonly output: string | undefined;
  readonly grain: string | undefined;
  readonly key: string | undefined;
  readonly overwrite: boolean;
  readonly check_db_exists: boolean;
}

async function hasOutput(context: Context, { output, grain = '', key }: Wanted): Promise<boolean> {
  if (output !== 'grain') return output !== undefined && existsSync(output);
  const value = (await context.grains()).get(grain);
  return key === undefined ? value !== undefined : isDict(value) && value.has(key);
}

/** Stores a result where the state says, and tells where that is. */
async function store(context: Context, { output, grain = '', key }: Wanted, result: Dict): Promise<string> {
  if (output === undefined) return 'Executed';
  const columns = (result.get('columns') ?? []) as Value[];
  const rows = (result.get('results') as Value[][] | undefined)?.map(
    (row): Dict => new Map(columns.map((column, index) => [column, row[index] ?? null])),
  );
  if (output !== 'grain') {
    const lines = (rows ?? [result]).flatMap((row) => Array.from(row, (pair) => `${pair.map(str).join(':')}\n`));
    await writeFileAtomically(output, lines.join(''));
    return `Executed. Output into ${output}`;
  }
  const value = rows ? new Map([...result, ['results', Array.from(rows)]]) : result;
  const old = (await context.grains()).get(grain);
  const whole = key === undefined ? value : new Map([...(isDict(old) ? old : []), [key, value]]);
  await callFunction(context, 'grains.setval', [grain, whole]);
  return `Executed. Output into grain: ${grain}${key === undefined ? '' : `:${key}`}`;
}

function running<A extends Wanted>(statements: (context: StateContext, args: A) => Promise<string[]>): Phases<A> {
  return serverPhases({
    inspect: async (context, args: A) => ({
      isDone: !args.overwrite && (await hasOutput(context, args)),
      lacksDatabase:
        args.check_db_exists && !(await administer(context, args.connection, (db) => readDatabase(db, args.database))),
    }),
    plan({ database, output, grain }, { isDone, lacksDatabase }) {
      if (output === 'grain' && !grain) return refused('"output: grain" needs the name of a "grain"');
      if (lacksDatabase) return { outcome: { result: null, comment: `There is no database ${database}` } };
      return isDone ? settled('The output of the query is already there') : pending(database, 'The query would be run');
    },
    async apply(context, args) {
      const result = await runQueries(context, args, await statements(context, args));
      return { result: true, comment: repr(result), changes: { query: await store(context, args, result) } };
    },
  });
}

export const query = implementStates(mysqlQueryStateSpecs, {
  run: running(async (_context, args) => [args.query]),
  run_file: running((context, args) => readScript(context, args.query_file, args.saltenv ?? context.saltenv)),
});
