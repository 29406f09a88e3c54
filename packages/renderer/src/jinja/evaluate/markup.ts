import type { Expression } from '../syntax/nodes.js';

// Jinja marks escaped text with a type. Here a string is always a string, and the expression that made it tells.

const MARKUP_FILTERS = ['safe', 'e', 'escape', 'forceescape', 'tojson', 'json', 'yaml'];

export function givesMarkup(node: Expression): boolean {
  return node.typename === 'Filter' && MARKUP_FILTERS.includes(node.applied.name);
}

/** A simpler equal of an `escape` filter or an `escaped` test whose operand is already markup. */
export function onMarkup(node: Expression & { typename: 'Filter' | 'Test' }): Expression | undefined {
  const { typename, target, applied, lineno, colno } = node;
  if (!givesMarkup(target)) return undefined;
  if (typename === 'Filter') return applied.name === 'e' || applied.name === 'escape' ? target : undefined;
  return applied.name === 'escaped' ? { typename: 'Constant', lineno, colno, value: true } : undefined;
}
