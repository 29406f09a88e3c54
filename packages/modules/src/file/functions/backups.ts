import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Dict, dict, SaltError } from '@salt-ts/core/internal';
import { backUp, backupStem, keepCopy } from '../backups.js';
import { resolveLinks } from '../../host/atomic-write.js';
import { absolutePath, isDirectory, isFile, mustStat } from '../paths.js';
import { removePath } from '../tree.js';
import type { FileFunctions } from './types.js';

const STAMP = /^_\w{3}_(\w{3})_(\d+)_([\d:]{8})_(\d{6})_(\d{4})$/;

interface Backup {
  readonly location: string;
  readonly time: string;
}

/** Newest first. */
function backupsOf(opts: Dict, path: string): Backup[] {
  const stem = backupStem(opts, absolutePath(path));
  const [folder, name] = [dirname(stem), basename(stem)];
  const backups = (isDirectory(folder) ? readdirSync(folder) : []).flatMap((entry) => {
    const [, month, day, time, fraction, year] = (entry.startsWith(name) && STAMP.exec(entry.slice(name.length))) || [];
    const date = new Date(`${month} ${day} ${year} UTC`);
    return Number.isNaN(date.getTime())
      ? []
      : [{ location: join(folder, entry), time: `${date.toISOString().slice(0, 10)} ${time}.${fraction}` }];
  });
  return backups.sort((a, b) => (a.time < b.time ? 1 : -1));
}

function locate(opts: Dict, { path, backup_id }: { path: string; backup_id: number }): string {
  const backup = backupsOf(opts, path)[backup_id];
  if (!backup)
    throw new SaltError('not-found', `${path} has no backup ${backup_id}`, { help: 'file.list_backups lists them' });
  return backup.location;
}

export const backupFunctions = {
  list_backups({ opts }, { path, limit }) {
    const backups = backupsOf(opts, path).slice(0, limit);
    return new Map(
      backups.map(({ location, time }, id) => [
        id,
        dict({ 'Backup Time': time, Location: location, Size: mustStat(location).size }),
      ]),
    );
  },
  async restore_backup({ opts }, args) {
    const [location, path] = [locate(opts, args), absolutePath(args.path)];
    if (isFile(path)) await backUp(opts, path, 'minion');
    await keepCopy(location, resolveLinks(path));
    return { result: true, comment: `${path} was restored from ${location}` };
  },
  delete_backup({ opts }, args) {
    const location = locate(opts, args);
    removePath(location);
    return { result: true, comment: `${location} was removed` };
  },
} satisfies Partial<FileFunctions>;
