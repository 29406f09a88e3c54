import type { Data, Value } from '@salt-ts/core/internal';
import { type Match, minionMatcher } from './publisher.js';

const LETTERS: Readonly<Record<string, string>> = {
  grain: 'G',
  grain_pcre: 'P',
  pillar: 'I',
  pillar_pcre: 'J',
  ipcidr: 'S',
};

export interface FitParts {
  /** Calls a function on the minion. Rejects when the minion is gone. */
  readonly probe: (fun: string, arg: readonly Data[]) => Promise<Value>;
  /** Aims a ping at a target, down the minion's connection. Resolves to whether it answered at all. */
  readonly ping: (match: Match) => Promise<boolean>;
}

/** Asks Salt's minion whether a target fits it. It learns the target, and nothing else of the job. */
export async function fits({ probe, ping }: FitParts, match: Match): Promise<boolean> {
  const matcher = minionMatcher(match.type);
  const delimiter = /^(grain|pillar)/.test(matcher) ? match.delimiter : undefined;
  const answer = await probe(`match.${matcher}`, [{ __kwarg__: true, tgt: match.expression, delimiter }]);
  if (typeof answer === 'boolean') return answer;

  // It may not run `match`, as in a blackout. It still answers a call that is aimed at it, if only to refuse.
  const aimed = ping(match);
  if (delimiter !== undefined && delimiter.length !== 1) return aimed;
  const { expression } = match;
  const words =
    matcher in LETTERS ? [`${LETTERS[matcher]}${delimiter ?? ''}@${String(expression)}`] : wordsOf(expression);
  const opposite = ping({ ...match, type: 'compound', expression: ['not', '(', ...words, ')'] });
  return Promise.race([aimed, opposite.then((isOutside) => !isOutside && aimed)]);
}

const wordsOf = (compound: Match['expression']): readonly string[] =>
  typeof compound === 'string' ? compound.trim().split(/\s+/) : compound;
