import { compileGlob, isDict, str, truthy, type Value } from '@salt-ts/core/internal';
import type { Declaration, High } from './model.js';

/** The items of an `exclude` argument. */
export function exclusionsOf(argument: Value | undefined): Value[] {
  if (argument === undefined || !truthy(argument)) return [];
  if (Array.isArray(argument)) return argument;
  if (isDict(argument)) return [argument];
  return Array.from(str(argument).split(','), (name) => name.trim());
}

/** Tells whose `extend` and `_in` requisites are void: those of an SLS that is excluded by its exact name. */
export function silencedBy({ exclusions }: High): (declaration: Declaration) => boolean {
  const names = new Set<Value | undefined>(excluded(exclusions, 'sls'));
  return ({ labels }) => names.has(labels.get('__sls__'));
}

/** Drops the excluded IDs, and those of excluded SLS, whose names may be globs. */
export function applyExclusions(high: High): void {
  const exclusions = high.exclusions.splice(0);
  for (const id of excluded(exclusions, 'id')) high.declarations.delete(id);
  const globs = excluded(exclusions, 'sls').map((pattern) => compileGlob(pattern));
  if (globs.length === 0) return;
  for (const { id, labels } of high.declarations.values()) {
    const sls = labels.get('__sls__');
    if (typeof sls === 'string' && globs.some((matches) => matches(sls))) high.declarations.delete(id);
  }
}

/** A bare name is an SLS. */
function excluded(exclusions: readonly Value[], kind: 'id' | 'sls'): string[] {
  return exclusions.flatMap((item) => {
    const name = isDict(item) ? (item.size === 1 ? item.get(kind) : undefined) : kind === 'sls' ? item : undefined;
    return name === undefined ? [] : [str(name)];
  });
}
