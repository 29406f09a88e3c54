import type { Context } from '@salt-ts/catalog/internal';
import { type Dict, errorCode, messageOf } from '@salt-ts/core/internal';
import type { Connection, ConnectionOptions, FieldPacket, ResultSetHeader } from 'mysql2/promise';
import { DatabaseError, hideSecrets } from '../database/access.js';
import { resolveLogin } from './login.js';

export type Cell = string | null;
export type Row = Map<string, Cell>;
export type Result = { readonly columns: string[]; readonly rows: Cell[][] } | { readonly affected: number };

export function identifier(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

/** For sessions of `administer`, in which a backslash is known to escape. */
export function literal(text: string): string {
  return `'${text.replace(/['\\]/g, '$&$&')}'`;
}

function failure(error: unknown, otherwise: DatabaseError['kind'], secret?: string): DatabaseError {
  const code = errorCode(error) ?? '';
  const kind = code.startsWith('ER_ACCESS_DENIED') ? 'denied' : code === 'ER_BAD_DB_ERROR' ? 'no-database' : otherwise;
  // A syntax error quotes the statement, with the secret escaped or cut short.
  const message = secret && code === 'ER_PARSE_ERROR' ? 'the server does not know this syntax' : messageOf(error);
  return new DatabaseError(kind, `MySQL: ${hideSecrets(message || code, [secret])}`);
}

export class Session {
  readonly #connection: Connection;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** The result of each statement in the text. */
  async results(sql: string, secret?: string): Promise<Result[]> {
    const [data, fields] = (await this.#connection.query(sql).catch((error: unknown) => {
      throw failure(error, 'refused', secret);
    })) as [unknown, unknown[] | undefined];
    const isSeveral = fields !== undefined && (fields[0] === undefined || Array.isArray(fields[0]));
    return (isSeveral ? (data as unknown[]) : [data]).map((one, index) => {
      if (!Array.isArray(one)) return { affected: (one as ResultSetHeader).affectedRows };
      const columns = (isSeveral ? fields[index] : fields) as FieldPacket[];
      return { columns: columns.map(({ name }) => name), rows: one as Cell[][] };
    });
  }

  async run(sql: string, secret?: string): Promise<true> {
    await this.results(sql, secret);
    return true;
  }

  async rows(sql: string): Promise<Row[]> {
    const [result] = await this.results(sql);
    if (!result || 'affected' in result) return [];
    return result.rows.map((row) => new Map(result.columns.map((column, index) => [column, row[index] ?? null])));
  }

  /** The first column. */
  async texts(sql: string): Promise<string[]> {
    return (await this.rows(sql)).map((row) => [...row.values()][0] ?? '');
  }

  async version(): Promise<string> {
    return (await this.texts('SELECT VERSION()')).join('');
  }
}

/** Does some work on a connection of its own. */
export async function connected<T>(
  context: Context,
  keywords: Dict,
  options: ConnectionOptions,
  work: (session: Session) => Promise<T>,
): Promise<T> {
  const { createConnection } = await import('mysql2/promise');
  const login = await resolveLogin(context, keywords);
  const connection = await createConnection({
    ...login,
    rowsAsArray: true,
    typeCast: (field) => field.string(field.type === 'JSON' ? 'utf8' : undefined),
    ...options,
    flags: options.flags ?? ['-FOUND_ROWS'],
  }).catch((error: unknown) => {
    throw failure(error, 'unreachable');
  });
  // A lost connection also fails the statement that is under way, which is where it is reported.
  connection.on('error', () => {});
  try {
    return await work(new Session(connection));
  } finally {
    await connection.end().catch(() => connection.destroy());
  }
}

/** As `connected`, for statements that we write: quoting works the same whatever the server's own sql_mode. */
export function administer<T>(context: Context, keywords: Dict, work: (session: Session) => Promise<T>): Promise<T> {
  return connected(context, keywords, { charset: 'utf8mb4' }, async (session) => {
    await session.run("SET SESSION sql_mode = IF(VERSION() REGEXP '^5|MariaDB', 'NO_AUTO_CREATE_USER', '')");
    return work(session);
  });
}
