import { type Dict, matchesPathPattern, numeric, str, truthy } from '@salt-ts/core/internal';
import { itemsOf } from './graph/index.js';

/** Whether a `file.recurse` state copies this path of its source folder. */
export function isCopied(chunk: Dict, path: string): boolean {
  const fits = (argument: string): boolean => matchesPathPattern(itemsOf(chunk.get(argument)).map(str), path);
  const depth = Number(numeric(chunk.get('maxdepth')) ?? Infinity);
  const isIncluded = !truthy(chunk.get('include_pat')) || fits('include_pat');
  return path.split('/').length <= depth + 1 && isIncluded && !fits('exclude_pat');
}
