import type { Dict } from '@salt-ts/core/internal';
import { mustBind } from '../../functions.js';
import type { Args, Params } from '../../params.js';

/** Checks a serializer's keywords as a function's are checked. */
export function readOptions<P extends Params>(serializer: string, params: P, options: Dict): Args<P> {
  return mustBind({ name: `the ${serializer} serializer`, doc: '', params }, [], options);
}
