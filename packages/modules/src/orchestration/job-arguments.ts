import { type Dict, str, type Value } from '@salt-ts/core/internal';
import { parseArguments } from '@salt-ts/renderer/internal';
import { packArguments } from '@salt-ts/transport/internal';

/** A job's `arg` from arguments written in a file. As in Salt, `name=value` is a keyword, and other text stays text. */
export function jobArguments(written: readonly Value[], keywords: Dict = new Map()): Value[] {
  const args: Value[] = [];
  const kwargs: Dict = new Map();
  for (const word of written) {
    const parsed = parseArguments([word]);
    if (parsed.args.length > 0) args.push(word);
    for (const [name, value] of parsed.kwargs) kwargs.set(name, value);
  }
  return packArguments(args, new Map([...kwargs, ...keywords]));
}

export function targetText(tgt: Value): string | string[] {
  return Array.isArray(tgt) ? tgt.map(str) : str(tgt);
}
