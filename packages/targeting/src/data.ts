import {
  compileGlob,
  compileRegex,
  type Dict,
  isDict,
  SaltError,
  str,
  traverse,
  type Value,
} from '@salt-ts/core/internal';

export type Comparison = 'glob' | 'regex' | 'exact';

type TextTest = (text: string) => boolean;

const MAX_DELIMITERS = 500;

/**
 * Compiles `path:pattern` for grains or pillar.
 *
 * A value may hold the delimiter too, so each place where the expression could be cut is tried.
 */
export function compileDataTest(
  expression: string,
  comparison: Comparison,
  delimiter: string,
): (data: Dict) => boolean {
  if (delimiter === '' || !expression.includes(delimiter)) {
    throw new SaltError('bad-target', `"${expression}" lacks a value`, { help: `write KEY${delimiter}VALUE` });
  }
  if (expression.split(delimiter).length + expression.split(':').length > MAX_DELIMITERS) {
    throw new SaltError('bad-target', 'it has too many delimiters');
  }
  const tests = new Map<string, TextTest | SaltError>();
  const testFor = (pattern: string): TextTest | SaltError => {
    const test = tests.get(pattern) ?? compileTextTest(pattern, comparison);
    tests.set(pattern, test);
    return test;
  };
  const faults = cuts(expression, delimiter).map(({ pattern }) => pattern === '*' || testFor(pattern));
  if (faults.every((fault) => fault instanceof SaltError)) throw faults.at(-1);

  const fits = (value: Value, pattern: string): boolean => {
    const test = testFor(pattern);
    return typeof test === 'function' && test(str(value).toLowerCase());
  };
  return (data) => new Search(fits).along(data, expression, delimiter);
}

/** Salt ignores case by lowering both sides, so in a regular expression `\D` turns into `\d`. */
function compileTextTest(written: string, comparison: Comparison): TextTest | SaltError {
  const pattern = written.toLowerCase();
  if (comparison === 'glob') return compileGlob(pattern);
  if (comparison === 'exact') return (text) => text === pattern;
  try {
    const regex = compileRegex(pattern);
    return (text) => regex.match(text) !== null;
  } catch (error) {
    if (error instanceof SaltError) return error;
    throw error;
  }
}

function cuts(expression: string, delimiter: string): { path: string[]; pattern: string }[] {
  const parts = expression.split(delimiter);
  return parts
    .slice(1)
    .map((_, at) => ({ path: parts.slice(0, at + 1), pattern: parts.slice(at + 1).join(delimiter) }))
    .reverse();
}

/** One look through one minion's data. */
class Search {
  /** Several `*` keys reach one dict by many routes; it is searched once for each pattern. */
  private readonly searched = new Map<Dict, Set<string>>();

  constructor(private readonly fits: (value: Value, pattern: string) => boolean) {}

  along(data: Dict, expression: string, delimiter: string): boolean {
    return cuts(expression, delimiter).some(({ path, pattern }) => {
      if (path.length === 1 && path[0] === '*') return data.size > 0 && this.within(data, expression);
      const found = traverse(data, path);
      if (found === undefined) return false;
      if (isDict(found)) return found.size > 0 && this.within(found, pattern);
      const items = Array.isArray(found) ? found : [found];
      return items.some((item) => (isDict(item) && this.within(item, pattern)) || this.fits(item, pattern));
    });
  }

  /** A dict matches the name of one of its keys, a path into it, or `*:pattern` for the value of any key. */
  private within(data: Dict, written: string): boolean {
    const searched = this.searched.get(data) ?? new Set();
    if (searched.has(written)) return false;
    this.searched.set(data, searched.add(written));
    const anyKey = written.startsWith('*:');
    const pattern = anyKey ? written.slice(2) : written;
    if (pattern === '*' || data.has(pattern) || this.along(data, pattern, ':')) return true;
    const holds = (value: Value): boolean =>
      isDict(value) ? this.within(value, pattern) : [value].flat().some((item) => this.fits(item, pattern));
    return anyKey && Array.from(data.values()).some(holds);
  }
}
