import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { syncedRoot } from '@salt-ts/catalog/internal';
import { type Dict, truthy } from '@salt-ts/core/internal';

export const TREE_KINDS = ['modules', 'states', 'grains', 'utils'] as const;
export type TreeKind = (typeof TREE_KINDS)[number];

/** Where the copies of a tree's `_<kind>` folder are kept. */
export function syncedFolder(opts: Dict, kind: TreeKind): string {
  return join(syncedRoot(opts), kind);
}

/** Changes with every sync that changes a file. Empty when there is nothing to load, which is cheap to find out. */
export function pluginStamp(opts: Dict): string {
  const folders = opts.has('extension_modules')
    ? TREE_KINDS.map((kind) => syncedFolder(opts, kind)).filter(existsSync)
    : [];
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const stamps = files.map((file) => `${file} ${statSync(file, { throwIfNoEntry: false })?.ctimeMs}`);
  return [...(truthy(opts.get('plugins')) ? ['configured'] : []), ...stamps].join('\n');
}
