import { SaltError } from './diagnostics.js';
import { dictGet } from './equality.js';
import { int, isDict, Tuple, type Value } from './values.js';

const INTEGER = /^\s*[+-]?\d+\s*$/;

/**
 * Follows a path such as `users:0:name` through dicts and lists. Undefined means that it leads nowhere.
 *
 * In a list, a step is first sought as a key of the dicts in it, and then as an index.
 */
export function traverse(data: Value, key: string | readonly Value[], delimiter = ':'): Value | undefined {
  if (delimiter === '') throw new SaltError('invalid-argument', 'the delimiter cannot be empty');
  let at: Value | undefined = data;
  for (const step of typeof key === 'string' ? key.split(delimiter) : key) {
    at = child(at, step);
    if (at === undefined) break;
  }
  return at;
}

function child(parent: Value, step: Value): Value | undefined {
  if (isDict(parent)) {
    const found = dictGet(parent, step);
    if (found !== undefined || typeof step !== 'string') return found;
    const typed = asTypedKey(step);
    return typed === undefined ? undefined : dictGet(parent, typed);
  }
  if (!Array.isArray(parent)) return undefined;
  if (parent instanceof Tuple) return typeof step === 'number' ? parent.at(step) : undefined;
  const key = typeof step === 'string' && INTEGER.test(step) ? Number(step) : step;
  for (const item of parent) {
    const found = isDict(item) ? dictGet(item, key) : undefined;
    if (found !== undefined) return found;
  }
  return typeof key === 'number' ? parent.at(key) : undefined;
}

/** The key that YAML would have made of this text, so that `ports:80` finds the int key 80. */
function asTypedKey(step: string): Value | undefined {
  if (INTEGER.test(step)) return int(BigInt(step.trim()));
  if (/^[+-]?\d+\.\d*$/.test(step)) return Number(step);
  if (/^(?:[Tt]rue|TRUE|[Yy]es|YES|[Oo]n|ON)$/.test(step)) return true;
  if (/^(?:[Ff]alse|FALSE|[Nn]o|NO|[Oo]ff|OFF)$/.test(step)) return false;
  return /^(?:None|[Nn]ull|NULL|~)$/.test(step) ? null : undefined;
}
