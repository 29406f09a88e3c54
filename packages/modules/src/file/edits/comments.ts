import { compileRegex, escapeRegex, RegexFlag } from '@salt-ts/core/internal';
import { linesOf } from '../text.js';

export interface Commenting {
  readonly regex: string;
  readonly char: string;
}

/** The user's pattern, with `lead` in place of its own anchor at the start. */
function startingWith(lead: string, regex: string): (line: string) => boolean {
  const [, flags = '', body = ''] = /^(\(\?[aimsux]+\))?\^*([^]*)$/.exec(regex) ?? [];
  const compiled = compileRegex(`${flags}${lead}(?:${body})`, RegexFlag.MULTILINE);
  return (line) => compiled.match(line.replace(/\r\n$/, '\n')) !== null;
}

export function stripStart(line: string, characters: string): string {
  let at = 0;
  while (at < line.length && characters.includes(line.charAt(at))) at++;
  return line.slice(at);
}

export function commentOut(text: string, { regex, char }: Commenting): string {
  const matches = startingWith('', regex);
  return linesOf(text)
    .map((line) => (matches(line) && !line.trimStart().startsWith(char) ? char + line : line))
    .join('');
}

export function uncomment(text: string, { regex, char }: Commenting): string {
  const matches = startingWith(`${escapeRegex(char)}\\s*`, regex);
  return linesOf(text)
    .map((line) => (matches(line) ? stripStart(line, char) : line))
    .join('');
}

export function hasCommented(text: string, { regex, char }: Commenting): boolean {
  return linesOf(text).some(startingWith(`.*?${escapeRegex(char)}\\s*`, regex));
}

export function hasUncommented(text: string, { regex }: Commenting): boolean {
  return linesOf(text).some(startingWith('[ \\t]*', regex));
}
