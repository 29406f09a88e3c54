import { readFile } from 'node:fs/promises';
import type { Context } from '@salt-ts/catalog/internal';
import { dict, type Dict, tuple } from '@salt-ts/core/internal';
import { fetchSource } from '../host/fetch-source.js';
import { connected } from './session.js';

export interface Query {
  readonly database: string;
  readonly connection: Dict;
  readonly client_flags?: readonly string[] | undefined;
}

const TOKEN = /'(?:[^'\\]|\\[^])*'|"(?:[^"\\]|\\[^])*"|`[^`]*`|(?:--(?=\s)|#).*|\/\*[^]*?\*\/|[^]/y;
const NEW_DELIMITER = /DELIMITER[ \t]+(\S+).*/iy;

function matchAt(pattern: RegExp, text: string, at: number): readonly string[] {
  pattern.lastIndex = at;
  return pattern.exec(text) ?? [];
}

/** A script's statements. DELIMITER is a command of the mysql client, which the server does not know. */
export function splitScript(script: string): string[] {
  const statements: string[] = [];
  let [statement, delimiter, at] = ['', ';', 0];
  while (at < script.length) {
    const [command, newDelimiter] = statement === '' ? matchAt(NEW_DELIMITER, script, at) : [];
    const ends = script.startsWith(delimiter, at);
    const token = command ?? (ends ? delimiter : (matchAt(TOKEN, script, at)[0] ?? ' '));
    at += token.length;
    if (newDelimiter) delimiter = newDelimiter;
    else if (ends) {
      statements.push(statement);
      statement = '';
    } else {
      const text = /^(?:--|#|\/\*(?!M?!|\+))/.test(token) ? ' ' : token;
      statement += statement === '' ? text.trimStart() : text;
    }
  }
  return [...statements, statement].map((one) => one.trim()).filter(Boolean);
}

export async function readScript(context: Context, source: string, saltenv: string): Promise<string[]> {
  return splitScript(new TextDecoder().decode(await readFile(await fetchSource(context, source, saltenv))));
}

/** Runs statements on one connection, and sums up what they gave. */
export function runQueries(context: Context, query: Query, statements: readonly string[]): Promise<Dict> {
  const flags = query.client_flags?.map((flag) => flag.toUpperCase()) ?? [];
  if (!flags.includes('FOUND_ROWS')) flags.push('-FOUND_ROWS');
  const options = { database: query.database, multipleStatements: true, flags };
  return connected(context, query.connection, options, async (session) => {
    const started = performance.now();
    const results = [];
    for (const statement of statements) results.push(...(await session.results(statement)));
    const seconds = (performance.now() - started) / 1000;
    const human = seconds < 0.2 ? `${(seconds * 1000).toFixed(1)}ms` : `${seconds.toFixed(2)}s`;
    const tables = results.filter((result) => 'rows' in result);
    const counts = results.flatMap((result) => ('affected' in result ? result.affected : []));
    const rows = tables.flatMap((table) => table.rows);
    return dict({
      'query time': { human, raw: seconds.toFixed(5) },
      ...(tables.length > 0 && {
        'rows returned': rows.length,
        columns: tuple(tables.at(-1)?.columns ?? []),
        results: tuple(rows.map(tuple)),
      }),
      ...(counts.length > 0 && { 'rows affected': counts.reduce((sum, count) => sum + count) }),
    });
  });
}
