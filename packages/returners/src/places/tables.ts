import { type Dict, str } from '@salt-ts/core/internal';
import { type Attempt, json, type Returner, type Sender, textOf } from '../returner.js';

/** Rows for one of Salt's three tables. They go in one statement, and so all or none. */
export interface Insert {
  readonly table: 'salt_returns' | 'salt_events' | 'jids';
  readonly columns: readonly string[];
  readonly rows: readonly (string | boolean)[][];
}

/** A returner for a database with Salt's tables. */
export function tableReturner(
  about: Pick<Sender, 'prefix' | 'defaults'>,
  insert: (insert: Insert, attempt: Attempt) => Promise<void>,
): Returner {
  const into = (
    table: Insert['table'],
    columns: string[],
    row: (record: Dict, opts: Dict) => Insert['rows'][0],
  ): Sender => ({
    ...about,
    send: (records, attempt) => insert({ table, columns, rows: records.map((one) => row(one, attempt.opts)) }, attempt),
  });
  return {
    results: into('salt_returns', ['fun', 'jid', 'return', 'id', 'success', 'full_ret'], (result) => [
      [result.get('fun') ?? ''].flat().map(str).join(','),
      textOf(result, 'jid'),
      json(result.get('return')),
      textOf(result, 'id'),
      result.get('success') === true,
      json(result),
    ]),
    events: into('salt_events', ['tag', 'data', 'master_id'], (event, opts) => [
      textOf(event, 'tag'),
      json(event.get('data')),
      textOf(opts, 'id'),
    ]),
    loads: into('jids', ['jid', 'load'], (load) => [textOf(load, 'jid'), json(load)]),
  };
}
