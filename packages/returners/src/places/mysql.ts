import { readFileSync } from 'node:fs';
import type { Config } from '@salt-ts/config/internal';
import { dict, messageOf } from '@salt-ts/core/internal';
import { type Connection, type ConnectionOptions, createConnection, type RowDataPacket } from 'mysql2/promise';
import { Rejected } from '../returner.js';
import { tableReturner } from './tables.js';

const defaults = dict({ host: 'salt', port: 3306, user: 'salt', pass: 'salt', db: 'salt' });
const JSON_COLUMNS = new Set(['return', 'full_ret', 'data', 'load']);
const INCORRECT_STRING = 1366;

export default tableReturner({ defaults }, async ({ table, columns, rows }, { settings, signal }) => {
  const values = rows.flatMap((row) =>
    row.map((value, index) => (JSON_COLUMNS.has(columns[index] ?? '') ? inThreeBytes(String(value)) : value)),
  );
  const places = rows.map((row) => `(${row.map(() => '?').join(', ')})`).join(', ');
  const names = columns.map((column) => `\`${column}\``).join(', ');
  const ending = table === 'jids' ? ' ON DUPLICATE KEY UPDATE jid = jid' : '';
  const connection = await createConnection(loginFrom(settings));
  connection.on('error', () => {});
  signal.addEventListener('abort', () => connection.destroy());
  try {
    signal.throwIfAborted();
    await checkSize(connection, values);
    await connection.execute(`INSERT INTO ${table} (${names}) VALUES ${places}${ending}`, values);
  } catch (error) {
    const { sqlState = '', errno } = error as { sqlState?: string; errno?: number };
    throw /^2[23]/.test(sqlState) || errno === INCORRECT_STRING ? new Rejected(messageOf(error)) : error;
  } finally {
    await connection.end().catch(() => {});
  }
});

function loginFrom(settings: Config): ConnectionOptions {
  const files = ['ca', 'cert', 'key']
    .filter((name) => (settings.optionalText(`ssl_${name}`) ?? 'None') !== 'None')
    .map((name) => [name, readFileSync(settings.text(`ssl_${name}`))] as const);
  return {
    host: settings.text('host'),
    port: settings.port('port'),
    user: settings.text('user'),
    password: settings.text('pass'),
    database: settings.text('db'),
    flags: ['-LOCAL_FILES'],
    ...(settings.flag('unix_socket') && { socketPath: settings.text('unix_socket') }),
    ...(files.length > 0 && { ssl: Object.fromEntries(files) }),
  };
}

/** Salt's tables are in MySQL's `utf8`, which has no room for an emoji. JSON can spell one in ASCII. */
function inThreeBytes(json: string): string {
  return json.replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`);
}

/** A server hangs up on a packet that is too large, which would pass for being down. */
async function checkSize(connection: Connection, values: readonly (string | boolean)[]): Promise<void> {
  const size = values.reduce((sum, value) => sum + Buffer.byteLength(String(value)) + 16, 0);
  const [[row]] = await connection.query<RowDataPacket[]>('SELECT @@max_allowed_packet AS most');
  if (size > Number(row?.['most'])) throw new Rejected(`${size} bytes are more than the server's max_allowed_packet`);
}
