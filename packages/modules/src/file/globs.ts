import { expandWord } from '../cmd/words.js';
import { statOf } from './paths.js';

/** The existing paths that an absolute pattern matches. */
export function globPaths(pattern: string): string[] {
  return expandWord({ text: pattern, quoted: false }).filter((path) => statOf(path, false));
}
