import { onTestFinished } from 'vitest';
import { program, Server } from './servers.js';

export const hasPostgres = program('initdb') !== undefined;

/** A PostgreSQL of the current test's own. */
export async function startPostgres() {
  const server = await Server.create();
  const { folder, port } = server;
  const sql = (text: string) =>
    server.tool('psql', '-h', folder, '-p', `${port}`, '-U', 'salt', '-Atc', text, 'postgres');
  const start = () =>
    server.start(['postgres', '-F', '-D', 'data', '-k', folder, '-h', '127.0.0.1', '-p', `${port}`], () =>
      sql('SELECT 1'),
    );
  await server.tool('initdb', '-N', '-D', 'data', '-U', 'salt', '--auth=trust');
  await start();
  const stop = (mode: 'fast' | 'immediate' = 'fast') => server.stop(mode === 'fast' ? 'SIGINT' : 'SIGQUIT');
  // By default it would wait for its clients to leave.
  onTestFinished(() => stop());
  return { url: `postgresql://salt@127.0.0.1:${port}/postgres`, port, sql, start, stop };
}
