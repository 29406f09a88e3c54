import { type Dict, str } from '@salt-ts/core/internal';

/** One of a chunk's fields as text: `state`, `fun`, `name`, `__id__` or `__sls__`. */
export function fieldOf(chunk: Dict, field: string): string {
  return str(chunk.get(field) ?? null);
}

/** The key of a state's return. */
export function tagOf(chunk: Dict): string {
  return `${fieldOf(chunk, 'state')}_|-${fieldOf(chunk, '__id__')}_|-${fieldOf(chunk, 'name')}_|-${fieldOf(chunk, 'fun')}`;
}

/** The environment that a state's `salt://` URLs are in. */
export function saltenvOf(chunk: Dict): string {
  return str(chunk.get('saltenv') ?? chunk.get('__env__') ?? 'base');
}

/** Such as `file.managed`. */
export function functionOf(chunk: Dict): string {
  return `${fieldOf(chunk, 'state')}.${fieldOf(chunk, 'fun')}`;
}

/** A state as a requisite would name it, such as `pkg: nginx`. */
export function labelOf(chunk: Dict): string {
  return `${fieldOf(chunk, 'state')}: ${fieldOf(chunk, '__id__')}`;
}
