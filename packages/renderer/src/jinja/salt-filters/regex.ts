import {
  compileRegex,
  escapeRegex,
  matchGlob,
  type PyRegex,
  RegexFlag,
  SaltError,
  truthy,
  tuple,
  type Value,
} from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { toText } from '../python/arguments.js';
import { type Filter, filter, type FilterTable } from '../signature.js';

function compile(pattern: Value, ignoreCase: Value | undefined, multiline: Value | undefined): PyRegex {
  const flags = (truthy(ignoreCase) ? RegexFlag.IGNORECASE : 0) | (truthy(multiline) ? RegexFlag.MULTILINE : 0);
  return compileRegex(toText(pattern), flags);
}

/** A match gives its groups, so one with no groups is an empty tuple, which is false. */
function groupsOf(method: 'search' | 'match'): Filter {
  return filter(['txt', 'rgx', 'ignorecase?', 'multiline?'], ([text, pattern, ignoreCase, multiline]) => {
    const match = compile(pattern, ignoreCase, multiline)[method](toText(text));
    return match && tuple(match.groups());
  });
}

/** Each expression is tried as a glob, and then as a regex if it is one. */
function matchesAny(text: string, expressions: Value): boolean {
  return (typeof expressions === 'string' ? [expressions] : iterate(expressions))
    .map((item) => toText(item))
    .some((expression) => {
      try {
        return matchGlob(expression, text) || compileRegex(`\\A${expression}\\Z`).match(text) !== null;
      } catch (error) {
        if (error instanceof SaltError && error.code === 'bad-regex') return false;
        throw error;
      }
    });
}

export default {
  regex_search: groupsOf('search'),
  regex_match: groupsOf('match'),
  regex_replace: filter(
    ['txt', 'rgx', 'val', 'ignorecase?', 'multiline?'],
    ([text, pattern, replacement, ignoreCase, multiline]) =>
      compile(pattern, ignoreCase, multiline).sub(toText(replacement), toText(text)),
  ),
  regex_escape: filter(['value'], ([value]) => escapeRegex(toText(value))),
  check_whitelist_blacklist: filter(['value', 'whitelist?', 'blacklist?'], ([value, allowed = null, denied = null]) => {
    if (truthy(denied) && matchesAny(toText(value), denied)) return false;
    return !truthy(allowed) || matchesAny(toText(value), allowed);
  }),
} satisfies FilterTable;
