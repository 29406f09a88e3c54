import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';
import type { Config } from '@salt-ts/config/internal';
import { dict, errorCode, messageOf } from '@salt-ts/core/internal';
import pg from 'pg';
import { type Attempt, Rejected, type Returner } from '../returner.js';
import { tableReturner } from './tables.js';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
/** The SQLSTATE classes of bad data, a broken constraint, and a value too large. */
const FAULT_OF_THE_ROW = /^(22|23|54)...$/;

/** The two differ in their settings alone: the server casts the text to whichever type its columns have. */
export const postgres = returnerFor('returner.postgres', 'passwd');
export const pgjsonb = returnerFor('returner.pgjsonb', 'pass');

function returnerFor(prefix: string, passwordKey: string): Returner {
  const defaults = dict({
    host: 'localhost',
    port: 5432,
    user: 'salt',
    [passwordKey]: 'salt',
    db: 'salt',
    sslmode: 'prefer',
  });
  return tableReturner({ prefix, defaults }, async ({ table, columns, rows }, attempt) => {
    const client = await connect(attempt, passwordKey);
    let count = 0;
    const places = rows.map((row) => `(${row.map(() => `$${++count}`).join(', ')})`).join(', ');
    const ending = table === 'jids' ? ' ON CONFLICT DO NOTHING' : '';
    try {
      await client.query(`INSERT INTO ${table} (${columns.join(', ')}) VALUES ${places}${ending}`, rows.flat());
    } catch (error) {
      throw FAULT_OF_THE_ROW.test(errorCode(error) ?? '') ? new Rejected(messageOf(error)) : error;
    }
  });
}

async function connect({ settings, signal }: Attempt, passwordKey: string): Promise<pg.Client> {
  const host = settings.text('host');
  const open = async (ssl: ConnectionOptions | false): Promise<pg.Client> => {
    signal.throwIfAborted();
    const login = { user: settings.text('user'), password: settings.text(passwordKey), database: settings.text('db') };
    const client = new pg.Client({ host, port: settings.port('port'), ssl, ...login });
    client.on('error', () => {});
    signal.addEventListener('abort', () => void client.end().catch(() => {}));
    await client.connect();
    return client;
  };
  const mode = settings.choice('sslmode', SSL_MODES);
  if (mode === 'disable' || host.startsWith('/')) return open(false);
  return open(tlsOptions(settings, mode)).catch((error: unknown) => {
    if (['allow', 'prefer'].includes(mode) && /does not support SSL|pg_hba/.test(messageOf(error))) return open(false);
    throw error;
  });
}

/** The modes mean what they mean to libpq. */
function tlsOptions(settings: Config, mode: (typeof SSL_MODES)[number]): ConnectionOptions {
  const [ca, cert, key, crl] = ['sslrootcert', 'sslcert', 'sslkey', 'sslcrl'].map((name) =>
    settings.flag(name) ? readFileSync(settings.text(name)) : undefined,
  );
  const rejectUnauthorized = mode.startsWith('verify') || ca !== undefined;
  const anyName = mode === 'verify-full' ? {} : { checkServerIdentity: (): undefined => undefined };
  return { ca, cert, key, crl, rejectUnauthorized, ...anyName };
}
