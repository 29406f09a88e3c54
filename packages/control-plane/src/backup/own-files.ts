import { existsSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { writeKeyFile } from '@salt-ts/transport/internal';
import { KEY_STATES, KeyStore } from '../keys/key-store.js';
import type { Row } from './records.js';

/** Restored, each would admit an id again. */
const INVITATIONS = 'minions_autosign';

/** The files in `pki_dir` that are not minions' keys. */
export function ownFiles(pkiDir: string, folder = ''): Row<'files'>[] {
  const keys = new KeyStore(pkiDir);
  const keyFolders = KEY_STATES.flatMap((state) => keys.folders(state));
  if (!existsSync(pkiDir) || keyFolders.includes(join(pkiDir, folder))) return [];
  return readdirSync(join(pkiDir, folder)).flatMap((name) => {
    const path = join(folder, name);
    const stats = statSync(join(pkiDir, path), { throwIfNoEntry: false });
    if (stats?.isDirectory()) return name === INVITATIONS ? [] : ownFiles(pkiDir, path);
    return stats?.isFile() ? { path, mode: stats.mode & 0o777, content: readFileSync(join(pkiDir, path)) } : [];
  });
}

/** Those that are there with other content. */
export function clashes(pkiDir: string, files: readonly Row<'files'>[]): string[] {
  return files.flatMap(({ path, content }) => {
    const target = join(pkiDir, path);
    return existsSync(target) && !readFileSync(target).equals(content) ? target : [];
  });
}

/** A private key cannot be made again, so a file that is in the way is renamed. Gives the new names. */
export function putOwnFiles(pkiDir: string, files: readonly Row<'files'>[]): string[] {
  const ending = `.replaced-${new Date().toISOString().replace(/\D/g, '')}`;
  const inTheWay = clashes(pkiDir, files);
  for (const path of inTheWay) renameSync(path, path + ending);
  for (const { path, mode, content } of files)
    writeKeyFile(join(pkiDir, path), content, { mode: mode & 0o777, replace: false });
  return inTheWay.map((path) => path + ending);
}
