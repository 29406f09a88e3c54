import { dictHas, equals, type MaybePromise, type Value } from '@salt-ts/core/internal';
import { compare } from '../compare.js';
import { after } from '../evaluate/flow.js';
import { itemsOf } from '../iterate.js';
import { TemplateObject } from '../objects/template-object.js';
import type { CompareOperator } from '../syntax/nodes.js';
import { hashable, refuse, toText } from './arguments.js';

export const COMPARISONS: Readonly<Record<CompareOperator, (left: Value, right: Value) => MaybePromise<boolean>>> = {
  '==': equals,
  '!=': (left, right) => !equals(left, right),
  '<': (left, right) => compare(left, right) < 0,
  '<=': (left, right) => compare(left, right) <= 0,
  '>': (left, right) => compare(left, right) > 0,
  '>=': (left, right) => compare(left, right) >= 0,
  in: isIn,
  'not in': (item, container) => after(isIn(item, container), (found) => !found),
};

function isIn(item: Value, container: Value): MaybePromise<boolean> {
  if (container instanceof Map) return dictHas(container, hashable(item));
  if (typeof container === 'string') return container.includes(toText(item, 'what is looked for in a string'));
  if (container instanceof TemplateObject && container.contains) return container.contains(item);
  const items = itemsOf(container) ?? refuse(container, 'the value after "in"', 'a list, dict or string');
  return items.some((candidate) => equals(candidate, item));
}
