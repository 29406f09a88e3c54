import { SaltError, type Value } from '@salt-ts/core/internal';
import { parseArguments } from '@salt-ts/renderer/internal';
import { packArguments } from '@salt-ts/transport/internal';
import type { JobRequest } from '../protocol.js';

export interface WordOptions {
  /** Keywords whose values stay text. */
  readonly noParse: readonly string[];
  /** What divides the arguments of several functions. */
  readonly separator: string;
}

/** A command line's words as a job's `arg`. */
export function typedArguments(words: readonly string[], noParse: readonly string[]): Value[] {
  const { args, kwargs } = parseArguments(words, { noParse: noParse.flatMap((names) => names.split(',')) });
  return packArguments(args, kwargs);
}

/** Reads `test.echo hello`, and also several functions at once: `test.ping,test.echo , hello`. */
export function jobFromWords(
  name: string,
  words: readonly string[],
  options: WordOptions,
): Pick<JobRequest, 'fun' | 'arg'> {
  const { noParse, separator } = options;
  if (!name.includes(',')) return { fun: name, arg: typedArguments(words, noParse) };
  const fun = name.split(',');
  const groups: string[][] = [[]];
  for (const word of words) {
    for (const [index, part] of word.split(separator).entries()) {
      if (index > 0) groups.push([]);
      if (part !== '' || word === '') groups.at(-1)?.push(part);
    }
  }
  if (words.length > 0 && groups.length !== fun.length) {
    throw new SaltError('usage', `there are ${fun.length} functions, but ${groups.length} lists of arguments`, {
      help: `put one "${separator}" between each function's arguments and the next's, even when it has none`,
    });
  }
  return { fun, arg: fun.map((_, index) => typedArguments(groups[index] ?? [], noParse)) };
}
