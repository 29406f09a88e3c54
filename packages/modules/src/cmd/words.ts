import { existsSync, readdirSync } from 'node:fs';
import { compileGlob, hasWildcard, SaltError } from '@salt-ts/core/internal';

export interface Word {
  readonly text: string;
  readonly quoted: boolean;
}

/** Splits text as a POSIX shell would, with quotes and backslashes but no expansion. */
export function splitWords(command: string): Word[] {
  const words: Word[] = [];
  let word: Word | undefined;
  const pieces = /([ \t\r\n]+)|([^ \t\r\n'"\\]+)|'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|./gs;
  for (const [piece, blank, plain, single, double, escaped] of command.matchAll(pieces)) {
    const text = plain ?? single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped;
    if (text !== undefined)
      word = { text: (word?.text ?? '') + text, quoted: (word?.quoted ?? false) || plain === undefined };
    else if (blank === undefined) throw new SaltError('bad-command', `the command has a ${piece} that is not closed`);
    else if (word) {
      words.push(word);
      word = undefined;
    }
  }
  return word ? [...words, word] : words;
}

export function quoteWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** An unquoted absolute path with a wildcard becomes the paths that it matches, if there are any. */
export function expandWord({ text, quoted }: Word): string[] {
  if (quoted || !text.startsWith('/') || !hasWildcard(text)) return [text];
  let paths = [''];
  for (const segment of text.slice(1).split('/')) {
    paths = paths.flatMap((path) => namesMatching(`${path}/`, segment).map((name) => `${path}/${name}`));
  }
  return paths.length > 0 ? paths : [text];
}

function namesMatching(folder: string, segment: string): string[] {
  if (!hasWildcard(segment)) return existsSync(folder + segment) ? [segment] : [];
  const matches = compileGlob(segment);
  try {
    return readdirSync(folder)
      .filter((name) => matches(name) && (segment.startsWith('.') || !name.startsWith('.')))
      .sort();
  } catch {
    // To a shell, a folder that cannot be read holds no match.
    return [];
  }
}
