import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Dict } from '@salt-ts/core/internal';
import { syncedFolder, type TreeKind } from './synced.js';

/** The Python modules of one kind, by their paths in its folder. A name that starts with `_` is only for importing. */
export function pythonFilesOf(opts: Dict, kind: TreeKind): string[] {
  const folder = syncedFolder(opts, kind);
  return (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => !/^[_.]/.test(name))
    .map((name) => (name.endsWith('.py') ? name : `${name}/__init__.py`))
    .filter((file) => existsSync(join(folder, file)))
    .sort();
}
