import { type Dict, SaltError } from '@salt-ts/core/internal';
import { bind } from '../../bind.js';
import type { Args, Params } from '../../params.js';

/** Checks a serializer's keywords as a function's are checked. */
export function readOptions<P extends Params>(serializer: string, params: P, options: Dict): Args<P> {
  const { args, problems } = bind({ name: `the ${serializer} serializer`, doc: '', params }, [], options);
  if (problems.length === 0) return args;
  throw new SaltError(problems.map(({ code, message, help }) => ({ severity: 'error', code, message, help })));
}
