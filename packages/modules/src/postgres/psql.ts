import { join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { DatabaseError, hideSecrets, setting } from '../database/access.js';
import { lookupUser } from '../host/accounts.js';
import { findProgram, runProgram } from '../host/run.js';

export interface Connection {
  readonly user?: string | undefined;
  readonly host?: string | undefined;
  readonly port?: string | undefined;
  readonly maintenance_db?: string | undefined;
  readonly password?: string | undefined;
  readonly runas?: string | undefined;
}

export interface StateConnection {
  readonly user?: string | undefined;
  readonly maintenance_db?: string | undefined;
  readonly dbname?: string | undefined;
  readonly db_user?: string | undefined;
  readonly db_password?: string | undefined;
  readonly db_host?: string | undefined;
  readonly db_port?: string | undefined;
}

export type Row = Map<string, string>;

function withoutNul(text: string): string {
  if (text.includes('\0')) throw new SaltError('bad-text', 'PostgreSQL cannot take text that holds a NUL character');
  return text;
}

export function identifier(name: string): string {
  return `"${withoutNul(name).replaceAll('"', '""')}"`;
}

/** The E form reads the same whatever `standard_conforming_strings` is. */
export function literal(text: string): string {
  return `E'${withoutNul(text).replace(/['\\]/g, '$&$&')}'`;
}

/** A clause with its quoted value, or nothing when there is no value. */
export function clause(keyword: string, value: string | undefined, quote = identifier): string {
  return value ? ` ${keyword} ${quote(value)}` : '';
}

/** The rows of COPY's CSV, whose first line names the columns. */
export function parseCsv(text: string): Row[] {
  const lines: string[][] = [];
  let fields: string[] = [];
  for (const [, quoted, bare = '', end] of text.matchAll(/(?:"([^"]*(?:""[^"]*)*)"|([^",\n]*))([,\n])/gy)) {
    fields.push(quoted?.replaceAll('""', '"') ?? bare);
    if (end === ',') continue;
    lines.push(fields);
    fields = [];
  }
  const [header = [], ...rows] = lines;
  return rows.map((row) => new Map(header.map((column, index) => [column, row[index] ?? ''])));
}

/** Talks to a server through psql. Statements go by standard input and the login by the environment, never by argv. */
export class Psql {
  readonly #context: Context;
  readonly #connection: Connection;

  constructor(context: Context, connection: Connection) {
    this.#context = context;
    this.#connection = connection;
  }

  static forState(context: Context, args: StateConnection): Psql {
    const { user: runas, db_user: user, db_password: password, db_host: host, db_port: port } = args;
    return new Psql(context, { runas, user, password, host, port, maintenance_db: args.dbname ?? args.maintenance_db });
  }

  inDatabase(name: string): Psql {
    return new Psql(this.#context, { ...this.#connection, maintenance_db: name });
  }

  /** Runs statements in turn, and stops at the first that fails. */
  async run(statements: readonly string[], secret?: string): Promise<true> {
    await this.#send(statements.map((statement) => `${statement};\n`).join(''), secret);
    return true;
  }

  async rows(query: string, write = false): Promise<Row[]> {
    const copy = `COPY (${query.trim().replace(/;+$/, '')}\n) TO STDOUT WITH CSV HEADER`;
    // \gexec hands the text to the server as it is, so psql finds none of its own commands or variables in it.
    const script = `SELECT ${literal(copy)} \\gexec\n`;
    return parseCsv(await this.#send(write ? `START TRANSACTION READ WRITE;\n${script}COMMIT;\n` : script));
  }

  /** The rows of a query by their `key` column, which is taken out of them. */
  async table(query: string): Promise<Map<string, Row>> {
    const table = new Map<string, Row>();
    for (const row of await this.rows(query)) {
      table.set(row.get('key') ?? '', row);
      row.delete('key');
    }
    return table;
  }

  async #send(script: string, secret?: string): Promise<string> {
    const given = this.#connection;
    const option = (key: string): Promise<string | undefined> => setting(this.#context, `postgres.${key}`);
    const host = given.host || (await option('host'));
    const runas = given.runas || (host === undefined || host.startsWith('/') ? 'postgres' : undefined);
    const login = {
      PGHOST: host,
      PGPORT: given.port || (await option('port')),
      PGUSER: given.user || (await option('user')),
      PGPASSWORD: given.password ?? (await option('pass')),
      PGDATABASE: given.maintenance_db || (await option('maintenance_db')) || 'postgres',
      PGCLIENTENCODING: 'UTF8',
    };
    const folder = await option('bins_dir');
    const psql = findProgram('psql') ?? (folder && findProgram(join(folder, 'psql')));
    if (!psql) throw new DatabaseError('unreachable', 'psql is not installed, nor in the folder postgres.bins_dir');
    const flags = ['--no-psqlrc', '--no-password', '--quiet', '--set=ON_ERROR_STOP=1', '--set=VERBOSITY=terse'];
    const { code, stdout, stderr } = await runProgram([psql, ...flags], {
      stdin: script,
      env: Object.fromEntries(Object.entries(login).filter((entry): entry is [string, string] => Boolean(entry[1]))),
      user: runas === undefined || lookupUser(runas)?.uid === process.getuid?.() ? undefined : runas,
      timeout: Number(await option('timeout')) || undefined,
    });
    if (code === 0) return stdout;
    const message = hideSecrets(stderr.trim(), [secret]).replace(/ at character \d+$/, '');
    const lacksDatabase = /FATAL: +database ".*" does not exist/.test(stderr);
    throw new DatabaseError(code === 3 ? 'refused' : lacksDatabase ? 'no-database' : 'unreachable', message);
  }
}
