import { SaltError, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { Namespace } from '../objects/helpers.js';
import { typeError } from '../python/arguments.js';
import type { Target } from '../syntax/nodes.js';
import type { Frame } from './frame.js';

/** Stores a value under the name, names or namespace attribute of a `set`, `for` or `with`. */
export function assign(target: Target, value: Value, frame: Frame): undefined {
  if (target.typename === 'Name') {
    frame.assign(target.name, value);
    return;
  }
  frame.rendering.at = target;
  if (target.typename === 'Member') {
    const owner = frame.lookup(target.owner.name);
    if (!(owner instanceof Namespace)) {
      const help = 'make it with namespace(), or change a dict with "do" and update()';
      throw typeError(`"${target.owner.name}" is not a namespace, so "set" cannot change its attributes`, help);
    }
    owner.members.set(target.name, value);
    return;
  }
  const items = iterate(value);
  if (items.length !== target.targets.length) {
    const message = `cannot unpack ${items.length} value${items.length === 1 ? '' : 's'} into ${target.targets.length}`;
    const help = typeof value === 'string' ? 'to go through the keys and values of a dict, call items()' : undefined;
    throw new SaltError('value-error', `${message} names`, { help });
  }
  target.targets.forEach((inner, index) => assign(inner, items[index] ?? null, frame));
}
