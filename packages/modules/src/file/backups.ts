import { join } from 'node:path';
import { type Dict, str } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../host/atomic-write.js';
import { permissionsOf } from './access.js';
import { mustStat } from './paths.js';
import { makeDirectories } from './tree.js';

/** Copies a file with its mode and, where we are allowed to, its owner. A link planted at `copy` is not followed. */
export async function keepCopy(path: string, copy: string): Promise<void> {
  const stats = mustStat(path);
  const owner = process.geteuid?.() === 0 ? { uid: stats.uid, gid: stats.gid } : {};
  await writeFileAtomically(copy, { file: path }, { ...owner, mode: permissionsOf(stats), followLinks: false });
}

/** A file's backups have this path, then an underscore and the time. */
export function backupStem(opts: Dict, path: string): string {
  return join(str(opts.get('cachedir') ?? null), 'file_backup', join('/', path));
}

/** Keeps the file's content under the cache directory, if `mode` or else the configuration asks for that. */
export async function backUp(opts: Dict, path: string, mode: string | null): Promise<void> {
  if (!['minion', 'both'].includes(mode ?? str(opts.get('backup_mode') ?? ''))) return;
  const now = new Date();
  const [weekday, month, day, year, time = ''] = now.toString().split(' ');
  const fraction = String(now.getMilliseconds() * 1000).padStart(6, '0');
  const copy = `${backupStem(opts, path)}_${[weekday, month, day, time, fraction, year].join('_')}`;
  makeDirectories(join(copy, '..'), { mode: 0o700 });
  await keepCopy(path, copy);
}

/** The suffix of file.line's backups, such as `.2025-01-31-23-59-59`, in local time. */
export function timeSuffix(): string {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  return `.${local.toISOString().slice(0, 19).replace(/[T:]/g, '-')}`;
}
