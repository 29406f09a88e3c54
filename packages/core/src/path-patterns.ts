import { matchGlob } from './glob.js';
import { compileRegex } from './regex/index.js';

/** Whether a path matches one of an `include_pat` or `exclude_pat`: globs, or regexes marked with `E@`. */
export function matchesPathPattern(patterns: readonly string[] | undefined, path: string): boolean {
  return !!patterns?.some((one) =>
    one.startsWith('E@') ? compileRegex(one.slice(2)).search(path) !== null : matchGlob(one, path),
  );
}
