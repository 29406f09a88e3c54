import { compileGlob, compileRegex, didYouMean, SaltError } from '@salt-ts/core/internal';
import { parseCompound } from './compound.js';
import { compileDataTest } from './data.js';
import { compileSubnet } from './subnet.js';
import { type Predicate, TARGET_TYPES, TargetError, type TargetType, type Word } from './types.js';
import { type Definitions, expandWords, splitWords } from './words.js';

export interface MatcherOptions extends Definitions {
  /** One of `TARGET_TYPES`; `compound` by default. */
  readonly type?: string | undefined;
  /** What separates keys in a grain or pillar target. In a compound target each word gives its own. */
  readonly delimiter?: string | undefined;
  /**
   * When given, a malformed grain, pillar or subnet test is reported here and matches nothing, while the rest of the
   * expression still counts. That is how Salt reads top files. Other faults are always thrown.
   */
  readonly onBadTerm?: ((error: TargetError) => void) | undefined;
}

export interface Matcher {
  readonly matches: Predicate;
  /** False where the globs and lists in it rule this id out, whatever its data. It runs no regular expression. */
  readonly mayMatch: (id: string) => boolean;
  readonly readsGrains: boolean;
  readonly readsPillar: boolean;
  /** Whether `matches` runs a regular expression. Only then can it take long, and need a worker with a deadline. */
  readonly readsRegex: boolean;
  /** The same target with nodegroups and ranges written out, for a minion that knows neither. */
  readonly standalone: { readonly expression: string | string[]; readonly type: TargetType };
}

type TermType = Exclude<TargetType, 'nodegroup' | 'range' | 'compound' | 'compound_pillar_exact'>;

const PREFIXES: Readonly<Record<string, TermType>> = {
  E: 'pcre',
  L: 'list',
  S: 'ipcidr',
  G: 'grain',
  P: 'grain_pcre',
  I: 'pillar',
  J: 'pillar_pcre',
};

const NO_DATA = new Map();

const isPlain = (type: TermType): boolean => type === 'glob' || type === 'list';

/** Compiles a target of any type. A malformed one throws a `TargetError`. */
export function compileMatcher(expression: string | readonly string[], options: MatcherOptions = {}): Matcher {
  const type = targetType(options.type ?? 'compound');
  const text = typeof expression === 'string' ? expression : expression.join(' ');
  if (type === 'nodegroup') return compileMatcher([`N@${text}`], { ...options, type: 'compound' });
  if (type === 'range') return compileMatcher([`R@${text}`], { ...options, type: 'compound' });

  const used = new Set<string>();
  const compileTerm = (
    termType: TermType,
    pattern: string | readonly string[],
    word: Word,
    delimiter = ':',
  ): Predicate => {
    used.add(termType);
    try {
      return compileSimple(termType, pattern, delimiter);
    } catch (cause) {
      if (!(cause instanceof SaltError)) throw cause;
      const error = new TargetError(cause.message, word, cause.diagnostics[0]?.help);
      if (!options.onBadTerm || termType === 'pcre') throw error;
      options.onBadTerm(error);
      return () => false;
    }
  };
  const finish = (matches: Predicate, written: string | readonly string[], atBest: Predicate): Matcher => ({
    matches,
    mayMatch: (id) => atBest({ id, grains: NO_DATA, pillar: NO_DATA }),
    readsGrains: used.has('grain') || used.has('grain_pcre') || used.has('ipcidr'),
    readsPillar: [...used].some((one) => one.startsWith('pillar')),
    readsRegex: [...used].some((one) => one.endsWith('pcre')),
    standalone: { expression: typeof written === 'string' ? written : [...written], type },
  });

  if (type !== 'compound' && type !== 'compound_pillar_exact') {
    const test = compileTerm(type, expression, { text, position: 0 }, options.delimiter);
    return finish(test, expression, isPlain(type) ? test : () => true);
  }
  const words = expandWords(splitWords(expression), options);
  const plain = new Map<Word, Predicate>();
  const matches = parseCompound(words, text.length, (word) => {
    const [, letter = '', delimiter, pattern = word.text] = /^([ELSGPIJ])((?<=[GPIJ]).)?@(.+)/su.exec(word.text) ?? [];
    const termType = PREFIXES[letter] ?? 'glob';
    const isExact = type === 'compound_pillar_exact' && termType.startsWith('pillar');
    const test = compileTerm(isExact ? 'pillar_exact' : termType, pattern, word, delimiter);
    if (isPlain(termType)) plain.set(word, test);
    return test;
  });
  const atBest = parseCompound(words, text.length, (word, isNegated) => plain.get(word) ?? (() => !isNegated));
  const isWrittenOut = words.some((word) => word.nodegroup !== undefined) || text.includes('R@');
  return finish(matches, isWrittenOut ? words.map((word) => word.text) : expression, atBest);
}

/** The range expressions in a target, its nodegroups included, for the caller to look up before compiling it. */
export function listRanges(expression: string | readonly string[], options: MatcherOptions = {}): string[] {
  const ranges = new Set<string>();
  const expandRange = (range: string): string[] => {
    ranges.add(range);
    return [];
  };
  compileMatcher(expression, { ...options, expandRange });
  return [...ranges];
}

function targetType(name: string): TargetType {
  const type = TARGET_TYPES.find((known) => known === name);
  if (type) return type;
  const help = didYouMean(name, TARGET_TYPES) ?? `use one of ${TARGET_TYPES.join(', ')}`;
  throw new SaltError('bad-target', `there is no target type "${name}"`, { help });
}

function compileSimple(type: TermType, pattern: string | readonly string[], delimiter: string): Predicate {
  if (type === 'list') {
    const ids = new Set(typeof pattern === 'string' ? pattern.match(/[^\s,]+/g) : pattern);
    return ({ id }) => ids.has(id);
  }
  if (typeof pattern !== 'string') throw new SaltError('bad-target', `a ${type} target must be text, not a list`);
  if (type === 'ipcidr') return compileSubnet(pattern);
  if (type === 'glob') {
    const test = compileGlob(pattern);
    return ({ id }) => test(id);
  }
  if (type === 'pcre') {
    const regex = compileRegex(pattern);
    return ({ id }) => regex.match(id) !== null;
  }
  const test = compileDataTest(
    pattern,
    type.endsWith('pcre') ? 'regex' : type.endsWith('exact') ? 'exact' : 'glob',
    delimiter,
  );
  return type.startsWith('grain') ? ({ grains }) => test(grains) : ({ pillar }) => test(pillar);
}
