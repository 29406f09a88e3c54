import { SaltError } from '@salt-ts/core/internal';
import { shellWords } from '../file/commands.js';
import { bareLines } from '../file/text.js';
import { mustRun } from '../host/run.js';
import type { Format } from './members.js';

/** Which of a member and a file that is already in its place is to stay. */
export type Precedence = 'member' | 'existing' | 'newer';

export interface ProgramOptions {
  readonly words: readonly string[];
  readonly strip: number;
  readonly precedence: Precedence;
}

/** Options that would have the program write somewhere other than the directory that it is given. */
const ESCAPES = { tar: /^(-[a-zA-Z]*[PC]|--(abs|dir)|--one-top-level=(\/|.*\.\.))/, zip: /^-[a-zA-Z]*[:d]/ };
const KEEPS_EXISTING = { tar: /^(-[a-zA-Z]*k|--(skip|keep)-old)/, zip: /^-[a-zA-OQ-Z]*n/ };
const KEEPS_NEWER = { tar: /^--keep-newer/, zip: /^-[a-zA-OQ-Z]*u/ };

export function parseOptions(format: Format, options: string | null): ProgramOptions {
  const given = shellWords(options).filter((word) => format === 'zip' || (word !== '-v' && word !== '--verbose'));
  const [first = '-'] = given;
  // tar's first word may be letters with no dash. The `x`, `v` and `f` among them are ours to give.
  const letters = format === 'tar' && /^-?[a-zA-Z]+$/.test(first) ? first.replace(/[-xvf]/g, '') : undefined;
  const words = letters === undefined ? given : [...(letters === '' ? [] : [`-${letters}`]), ...given.slice(1)];
  const escape = words.find((word) => ESCAPES[format].test(word));
  if (escape !== undefined)
    throw new SaltError('unsafe-archive', `the option ${escape} would unpack outside the target`);
  const has = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const strip = Number(/(?:^| )--strip[a-z-]*[= ](\d+)/.exec(words.join(' '))?.[1] ?? 0);
  return {
    words,
    strip,
    precedence: has(KEEPS_EXISTING[format]) ? 'existing' : has(KEEPS_NEWER[format]) ? 'newer' : 'member',
  };
}

/** Unpacks into an empty directory, where both programs hold links back until the end. Gives what they print. */
export async function unpackWithProgram(
  format: Format,
  file: string,
  root: string,
  words: readonly string[],
  password: string | null,
): Promise<string[]> {
  if (format === 'tar') return bareLines(await mustRun(['tar', '-xv', ...words, '-f', file], { cwd: root }));
  const split = words.includes('-x') ? words.indexOf('-x') : words.length;
  const secret = password === null ? [] : ['-P', password];
  return bareLines(
    await mustRun(['unzip', '-o', ...secret, ...words.slice(0, split), file, '-d', root, ...words.slice(split)]),
  );
}
