import { DatabaseError } from '../database/access.js';
import { identifier, literal, type Row, type Session } from './session.js';

export interface Database {
  readonly name: string;
  readonly character_set?: string | undefined;
  readonly collate?: string | undefined;
}

const SYSTEM_DATABASES = new Set(['mysql', 'information_schema', 'performance_schema']);

/** Its `character_set` and `collate`. */
export async function readDatabase(session: Session, name: string): Promise<Row | undefined> {
  const rows = await session.rows(`
    SELECT DEFAULT_CHARACTER_SET_NAME AS character_set, DEFAULT_COLLATION_NAME AS \`collate\`
    FROM information_schema.SCHEMATA WHERE SCHEMA_NAME = ${literal(name)}
      AND (@@lower_case_table_names > 0 OR CAST(SCHEMA_NAME AS BINARY) = ${literal(name)})`);
  return rows[0];
}

export function writeDatabase(session: Session, verb: 'CREATE' | 'ALTER', database: Database): Promise<true> {
  const { name, character_set, collate } = database;
  const charset = character_set ? ` CHARACTER SET ${literal(character_set)}` : '';
  return session.run(`${verb} DATABASE ${identifier(name)}${charset}${collate ? ` COLLATE ${literal(collate)}` : ''}`);
}

export function dropDatabase(session: Session, name: string): Promise<true> {
  if (SYSTEM_DATABASES.has(name.toLowerCase())) {
    throw new DatabaseError('refused', `${name} is the server's own database, and is never dropped`);
  }
  return session.run(`DROP DATABASE ${identifier(name)}`);
}

export function listTables(session: Session, name: string): Promise<string[]> {
  return session.texts(`SHOW TABLES IN ${identifier(name)}`);
}
