import { SaltError } from '@salt-ts/core/internal';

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
