import { isDict, MASK, str, type Value } from '@salt-ts/core/internal';

const SECRET_KEY = /pass(wd|word|phrase)?$|bindpw$|secret|token$|authorization$|(^|[._-])(sk|key)$/i;

/** A copy of settings without the passwords in URLs, and without values whose keys look like those of secrets. */
export function masked(value: Value): Value {
  if (typeof value === 'string') return value.replace(/(:\/\/[^\s/:@]*:)[^\s/]*@/g, `$1${MASK}@`);
  if (Array.isArray(value)) return value.map(masked);
  if (!isDict(value)) return value;
  const hides = (key: Value, item: Value): boolean => SECRET_KEY.test(str(key)) && Boolean(item) && item !== true;
  return new Map(Array.from(value, ([key, item]) => [key, hides(key, item) ? MASK : masked(item)]));
}
