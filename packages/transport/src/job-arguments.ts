import { type Dict, isDict, type Value } from '@salt-ts/core/internal';

const KEYWORDS_MARK = '__kwarg__';

/** A job's `arg`, as in Salt: the positional arguments, then one marked dict of the keywords. */
export function packArguments(args: readonly Value[], kwargs: Dict): Value[] {
  return kwargs.size === 0 ? [...args] : [...args, new Map([[KEYWORDS_MARK, true], ...kwargs])];
}

export function unpackArguments(arg: readonly Value[]): { args: Value[]; kwargs: Dict } {
  const isKeywords = (value: Value): value is Dict => isDict(value) && value.get(KEYWORDS_MARK) === true;
  const kwargs: Dict = new Map(arg.filter(isKeywords).flatMap((keywords) => [...keywords]));
  kwargs.delete(KEYWORDS_MARK);
  return { args: arg.filter((value) => !isKeywords(value)), kwargs };
}
