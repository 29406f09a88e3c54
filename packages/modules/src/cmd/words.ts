import { existsSync, readdirSync } from 'node:fs';
import { splitWords, type Word } from '@salt-ts/config/internal';
import { compileGlob, hasWildcard } from '@salt-ts/core/internal';

export { splitWords, type Word };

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
