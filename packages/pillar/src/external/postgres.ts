import { type Dict, float, int, isDict, messageOf, SaltError, str, type Value } from '@salt-ts/core/internal';
import { Settings } from '@salt-ts/fileserver/internal';
import { loadJson } from '@salt-ts/renderer/internal';
import type { PillarJob } from '../environment.js';
import { queriesOf, RowTree } from './sql-rows.js';

const TIMEOUT_MS = 20_000;
const json = (text: string): Value => loadJson({ file: 'a JSON column', text });
const whole = (text: string): Value => int(BigInt(text));
const real = (text: string): Value => float(Number(text));
/** By the id of a column's type. Any other type stays text, but for arrays. */
const READERS = new Map<number, (text: string) => Value>([
  [16, (text) => text === 't'],
  [17, (text) => new Uint8Array(Buffer.from(text.slice(2), 'hex'))],
  ...[20, 21, 23].map((id) => [id, whole] as const),
  ...[700, 701, 1700].map((id) => [id, real] as const),
  ...[114, 3802].map((id) => [id, json] as const),
]);
/** Of booleans, small and plain integers, and texts. */
const ARRAY_TYPES = new Set([1000, 1005, 1007, 1009, 1015]);

/** Runs each query with the minion's id as its parameter `%s`, on the server that the `postgres` setting names. */
export async function postgresPillar({ context: { opts } }: PillarJob, written: Value): Promise<Dict> {
  const queries = queriesOf(written);
  const server = new Settings('the setting "postgres"', opts.get('postgres'));
  const { Client, types } = (await import('pg')).default;
  const builtIn = types.getTypeParser as (id: number) => (text: string) => Value;
  const client = new Client({
    host: server.text('host') ?? 'localhost',
    port: server.number('port', 5432),
    user: server.text('user') ?? 'salt',
    password: server.text('pass') ?? 'salt',
    database: server.text('db') ?? 'salt',
    ssl: server.flag('ssl'),
    connectionTimeoutMillis: TIMEOUT_MS,
    query_timeout: TIMEOUT_MS,
    types: { getTypeParser: (id: number) => READERS.get(id) ?? (ARRAY_TYPES.has(id) ? builtIn(id) : String) },
  });
  // A lost connection also fails the query that is waiting.
  client.on('error', () => {});
  const tree = new RowTree();
  try {
    await client.connect();
    for (const query of queries) {
      const values: string[] = [];
      const text = query.text.replace(/%[%s]/g, (mark) =>
        mark === '%%' ? '%' : `$${values.push(str(opts.get('id') ?? ''))}`,
      );
      const { fields, rows } = await client.query<Value[]>({ text, values, rowMode: 'array' });
      if (query.asJson) for (const [cell = null] of rows) tree.merge(query, dictIn(cell));
      else
        tree.add(
          query,
          fields.map(({ name }) => name),
          rows,
        );
    }
    return tree.data;
  } catch (error) {
    throw error instanceof SaltError ? error : new SaltError('query-failed', `PostgreSQL: ${messageOf(error)}`);
  } finally {
    await client.end();
  }
}

function dictIn(cell: Value): Dict {
  const data = typeof cell === 'string' ? json(cell) : (cell ?? new Map());
  if (!isDict(data)) throw new SaltError('malformed-pillar', 'with as_json, each row must be one JSON object');
  return data;
}
