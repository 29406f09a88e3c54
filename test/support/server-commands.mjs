// How the system's servers are found and started. It is JavaScript since the scale benchmark, which Node runs, uses it too.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const POSTGRES = '/usr/lib/postgresql';

export const PROGRAM_FOLDERS = [
  ...(process.env.PATH ?? '').split(':'),
  '/usr/sbin',
  ...(fs.existsSync(POSTGRES) ? fs.readdirSync(POSTGRES).map((version) => `${POSTGRES}/${version}/bin`) : []),
];

/** Its path, if it is installed. */
export const program = (name) => PROGRAM_FOLDERS.map((folder) => path.join(folder, name)).find(fs.existsSync);

/** Gives the options of `spawn` for a server in `folder`. Under root, the server and the folder are nobody's. */
export function serverHome(folder) {
  const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  const account = process.getuid() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
  if (account) fs.chownSync(folder, account.uid, account.gid);
  return { ...account, cwd: folder, env: { PATH: PROGRAM_FOLDERS.join(':'), HOME: folder, LANG: 'C.UTF-8' } };
}

/** The command lines of a PostgreSQL on loopback, to be run in `folder`. */
export const postgresCommands = (folder, port) => ({
  url: `postgresql://salt@127.0.0.1:${port}/postgres`,
  create: ['initdb', '-N', '-D', 'data', '-U', 'salt', '--auth=trust'],
  serve: ['postgres', '-D', 'data', '-k', folder, '-h', '127.0.0.1', '-p', `${port}`],
  query: (sql, database = 'postgres') => ['psql', '-h', folder, '-p', `${port}`, '-U', 'salt', '-Atc', sql, database],
});
