import { type Dict, str } from '@salt-ts/core/internal';

/** Where the copies of a tree's `_modules` and its kin are kept. Salt's own copies are beside it, and are left alone. */
export function syncedRoot(opts: Dict): string {
  return `${str(opts.get('extension_modules') ?? '').replace(/\/+$/, '')}/synced`;
}
