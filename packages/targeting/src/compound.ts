import { type Predicate, TargetError, type Word } from './types.js';
import { isOperator } from './words.js';

const MAX_DEPTH = 250;

/**
 * Parses `not`, `and`, `or` and parentheses, which bind in that order. `end` is the position after the last word.
 * `compileTerm` is told whether its word is under an odd number of `not`s.
 */
export function parseCompound(
  words: readonly Word[],
  end: number,
  compileTerm: (word: Word, isNegated: boolean) => Predicate,
): Predicate {
  let next = 0;
  let isNegated = false;

  const eat = (operator: string): boolean => {
    const found = words[next]?.text === operator;
    if (found) next += 1;
    return found;
  };

  const alternatives = (depth: number): Predicate => {
    const parts = [conjunction(depth)];
    while (eat('or')) parts.push(conjunction(depth));
    return (subject) => parts.some((part) => part(subject));
  };

  const conjunction = (depth: number): Predicate => {
    const parts = [operand(depth)];
    // `a not b` is short for `a and not b`.
    while (eat('and') || words[next]?.text === 'not') parts.push(operand(depth));
    return (subject) => parts.every((part) => part(subject));
  };

  const operand = (depth: number): Predicate => {
    const word = words[next];
    if (!word) {
      const last = words.at(-1);
      const problem = last ? `something to match must follow "${last.text}"` : 'it is empty';
      throw new TargetError(problem, last?.nodegroup === undefined ? { position: end } : last);
    }
    if (depth > MAX_DEPTH) throw new TargetError(`it is nested more than ${MAX_DEPTH} deep`, word);
    if (eat('not')) {
      isNegated = !isNegated;
      const negated = operand(depth + 1);
      isNegated = !isNegated;
      return (subject) => !negated(subject);
    }
    if (eat('(')) {
      const inner = alternatives(depth + 1);
      if (eat(')')) return inner;
      throw surplus(words[next]) ?? new TargetError('this "(" is never closed', word, SPACING_HELP);
    }
    if (isOperator(word.text)) throw new TargetError(`expected something to match, found "${word.text}"`, word);
    next += 1;
    return compileTerm(word, isNegated);
  };

  const predicate = alternatives(0);
  const error = surplus(words[next]);
  if (error) throw error;
  return predicate;
}

const SPACING_HELP = 'parentheses need a space on each side';

function surplus(word: Word | undefined): TargetError | undefined {
  if (!word) return undefined;
  if (word.text === ')') return new TargetError('this ")" closes nothing', word, SPACING_HELP);
  const help = isOperator(word.text.toLowerCase()) && word.text !== '(' ? 'operators are in lower case' : undefined;
  return new TargetError(`expected "and" or "or", found "${word.text}"`, word, help);
}
