import { type Dict, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';

/** Salt's names for options whose own name is taken, or is no word in Python. */
const RENAMED = new Map(
  Object.entries({
    if: 'i',
    of: 'o',
    proto: 'p',
    protocol: 'p',
    connstate: 'state',
    name_: 'name',
    target: 'jump',
    j: 'jump',
    m: 'match',
  }),
);
/** These load the matches that other options belong to, or must follow them at once. */
const FIRST = ['i', 'o', 'p', 'match', 'match-set', 'state', 'dport', 'sport', 'dports', 'sports', 'comment'];
/** Options that come before the target. Any other comes after it, where iptables takes those of matches and targets alike. */
const BEFORE_TARGET =
  /^([sd]|source|destination|(in|out)-interface|ctstate|limit.*|.*icmp.*-type|tcp-flags|syn|name|[ug]id-owner|(src|dst)-(range|type)|mac-source)$/;
/** Any other value with spaces is several arguments, as in `tcp-flags: SYN,ACK SYN`. */
const FREE_TEXT = /^(comment|.*-prefix|(hex-)?string)$/;
const IMPLIED_MATCH = new Map(
  Object.entries({ state: 'state', dports: 'multiport', sports: 'multiport', comment: 'comment', 'match-set': 'set' }),
);

function optionWords(key: string, value: Value): string[] {
  if (!/^[A-Za-z][\w-]*$/.test(key) || isDict(value))
    throw new SaltError('invalid-argument', `"${key}" cannot be an option of iptables`);
  if (key === 'match-set' && Array.isArray(value))
    return value.flatMap((one) => ['-m', 'set', ...optionWords(key, one)]).slice(2);
  const flag = key.length === 1 ? `-${key}` : `--${key}`;
  if (value === null || value === true) return [flag];
  const text = Array.isArray(value) ? value.map(str).join(',') : str(value);
  if (FREE_TEXT.test(key)) return [flag, text.replace(/^"(.*)"$/s, '$1')];
  const [, negation, rest = ''] = /^\s*(!|not\s)?(.*)$/s.exec(text) ?? [];
  return [...(negation ? ['!'] : []), flag, ...rest.split(/\s+/).filter(Boolean)];
}

/** The arguments of iptables for a rule that is written as keywords. */
export function ruleWords(keywords: Dict): string[] {
  const options = new Map(Array.from(keywords, ([key, value]) => [RENAMED.get(str(key)) ?? str(key), value]));
  const listed = options.get('match') ?? [];
  const matches = splitCommas((Array.isArray(listed) ? listed : [listed]).map(str));
  const rank = (key: string): number =>
    FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length + (BEFORE_TARGET.test(key) ? 0 : key === 'jump' ? 1 : 2);
  return [...options]
    .filter(([key, value]) => !key.startsWith('__') && value !== false)
    .sort(([a], [b]) => rank(a) - rank(b))
    .flatMap(([key, value]) => {
      if (key === 'match') return matches.flatMap((match) => ['-m', match]);
      const implied = IMPLIED_MATCH.get(key);
      return [
        ...(implied === undefined || matches.includes(implied) ? [] : ['-m', implied]),
        ...optionWords(key, value),
      ];
    });
}
