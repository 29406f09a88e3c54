import { compileGlob, isDict, str, truthy, type Value } from '@salt-ts/core/internal';
import type { High } from './model.js';

/** The items of an `exclude` argument. */
export function exclusionsOf(argument: Value | undefined): Value[] {
  if (argument === undefined || !truthy(argument)) return [];
  if (Array.isArray(argument)) return argument;
  return isDict(argument)
    ? [argument]
    : str(argument)
        .split(',')
        .map((name) => name.trim());
}

/** Drops the excluded IDs, and those of excluded SLS. A bare name is an SLS, and SLS names may be globs. */
export function applyExclusions({ declarations, exclusions }: High): void {
  const globs: ((sls: string) => boolean)[] = [];
  for (const item of exclusions.splice(0)) {
    const [[kind, name = null] = []] = isDict(item) ? (item.size === 1 ? item : []) : [['sls', item] as const];
    if (kind === 'id') declarations.delete(str(name));
    else if (kind === 'sls') globs.push(compileGlob(str(name)));
  }
  if (globs.length === 0) return;
  for (const { id, labels } of declarations.values()) {
    const sls = labels.get('__sls__');
    if (typeof sls === 'string' && globs.some((matches) => matches(sls))) declarations.delete(id);
  }
}
