import fs from 'node:fs';
import { onTestFinished } from 'vitest';
import { postgresCommands, program } from './server-commands.mjs';
import { Server } from './servers.js';

export const hasPostgres = program('initdb') !== undefined;

/** A PostgreSQL of the current test's own. With a `password`, logins over TCP need it. */
export async function startPostgres({ password = '' } = {}) {
  const server = await Server.create();
  const { folder, port } = server;
  const { url, create, serve, query } = postgresCommands(folder, port);
  const sql = (text: string, database?: string) => server.tool(...query(text, database));
  // -F: no commit waits for the disk.
  const start = () => server.start([...serve, '-F'], () => sql('SELECT 1'));
  if (password) {
    fs.writeFileSync(`${folder}/password`, password, { mode: 0o644 });
    create.push('--auth-host=scram-sha-256', '--pwfile=password');
  }
  await server.tool(...create);
  await start();
  const stop = (mode: 'fast' | 'immediate' = 'fast') => server.stop(mode === 'fast' ? 'SIGINT' : 'SIGQUIT');
  // By default it would wait for its clients to leave.
  onTestFinished(() => stop());
  return { url, port, sql, start, stop };
}
