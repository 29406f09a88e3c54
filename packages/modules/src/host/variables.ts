import { isDict, SaltError, str, type Value } from '@salt-ts/core/internal';

/** Text keys and values from a dict, a list of dicts, or a list of `key=value`. */
export function textPairs(what: string, value: Value | undefined): Record<string, string> {
  const items = Array.isArray(value) ? value : value === undefined || value === null ? [] : [value];
  const pairs = items.flatMap((item): string[][] => {
    if (isDict(item)) return Array.from(item, ([key, one]) => [str(key), str(one ?? '')]);
    if (typeof item !== 'string')
      throw new SaltError('invalid-argument', `"${what}" must hold dicts or key=value texts`);
    const [key = '', ...rest] = item.split('=');
    return [[key, rest.join('=')]];
  });
  return Object.fromEntries(pairs);
}
