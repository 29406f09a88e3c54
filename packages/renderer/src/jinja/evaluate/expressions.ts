import { type Dict, didYouMean, type MaybePromise, str, truthy, tuple, type Value } from '@salt-ts/core/internal';
import { GLOBALS } from '../globals.js';
import { checkTextLength } from '../limits.js';
import { Undefined } from '../objects/undefined.js';
import { getAttribute, getItem } from '../python/access.js';
import { setItem } from '../python/arguments.js';
import { arithmetic, signed } from '../python/arithmetic.js';
import { DICT_METHODS } from '../python/collection-methods.js';
import { COMPARISONS } from '../python/comparisons.js';
import { slice } from '../python/slices.js';
import type { Expression, ExpressionOf, Name, Place } from '../syntax/nodes.js';
import { compileApplication, compileCall } from './calls.js';
import type { Compilation } from './compilation.js';
import { after, mapInOrder } from './flow.js';
import type { Evaluator, Frame } from './frame.js';
import { TemplateReference } from './inheritance.js';
import { onMarkup } from './markup.js';

const NOTHING = new Undefined(() => ({ message: 'the condition was false, and there is no "else"' }), false);

/** Turns an expression into a closure. */
export function compileExpression(node: Expression, compilation: Compilation): Evaluator {
  const compile = (child: Expression): Evaluator => compileExpression(child, compilation);
  switch (node.typename) {
    case 'Constant':
      return constant(node.value);
    case 'Name':
      compilation.names.add(node.name);
      return variable(node);
    case 'List':
      return all(node.items.map(compile));
    case 'Tuple':
      return using(node, all(node.items.map(compile)), tuple);
    case 'Dict':
      return using(node, all(node.pairs.flat().map(compile)), dictOf);
    case 'Attribute':
      return lookup(node, compile(node.target), node.name, getAttribute);
    case 'Item':
      if (node.key.typename === 'Constant' && typeof node.key.value === 'string') {
        return lookup(node, compile(node.target), node.key.value, getItem);
      }
      return usingBoth(node, compile(node.target), compile(node.key), (target, key, frame) =>
        getItem(target, key, frame.rendering),
      );
    case 'Slice':
      return usingBoth(
        node,
        compile(node.target),
        all(node.bounds.map(compile)),
        (target, bounds, { rendering: { claims } }) =>
          claims ? claims.follow('slice', [target], undefined, () => slice(target, bounds)) : slice(target, bounds),
      );
    case 'Call':
      return compileCall(node, compilation);
    case 'Filter':
    case 'Test': {
      const simpler = onMarkup(node);
      return simpler
        ? compile(simpler)
        : compileApplication(node.typename, node.applied, compile(node.target), compilation);
    }
    case 'Not':
      return using(node, compile(node.target), (value) => !truthy(value));
    case 'Neg':
    case 'Pos':
      return using(node, compile(node.target), (value) => signed(node.typename === 'Neg' ? '-' : '+', value));
    case 'And':
    case 'Or':
      return shortCircuit(node, compile(node.left), compile(node.right));
    case 'Pow':
      return usingBoth(node, compile(node.left), compile(node.right), (a, b) => arithmetic('**', a, b));
    case 'Arithmetic':
      return usingBoth(node, compile(node.left), compile(node.right), (a, b, { rendering: { claims } }) =>
        claims
          ? claims.follow(node.operator, [a, b], undefined, () => arithmetic(node.operator, a, b))
          : arithmetic(node.operator, a, b),
      );
    case 'Concat':
      return using(node, all(node.parts.map(compile)), (parts, { rendering: { claims } }) =>
        claims ? claims.follow('~', parts, undefined, () => concatenate(parts)) : concatenate(parts),
      );
    case 'Compare':
      return comparison(node, compile);
    case 'Conditional':
      return conditional(node, { ...compilation, conditional: true });
  }
}

/** Evaluates `operand`, and then applies `operation` with any fault blamed on `place`. */
export function using<T, R>(
  place: Place,
  operand: Evaluator<T>,
  operation: (value: T, frame: Frame) => MaybePromise<R>,
): Evaluator<R> {
  return (frame) => {
    const value = operand(frame);
    if (value instanceof Promise) return value.then((settled) => using(place, constant(settled), operation)(frame));
    frame.rendering.at = place;
    return operation(value, frame);
  };
}

export function usingBoth<A, B, R>(
  place: Place,
  left: Evaluator<A>,
  right: Evaluator<B>,
  operation: (left: A, right: B, frame: Frame) => MaybePromise<R>,
): Evaluator<R> {
  return (frame) => {
    const a = left(frame);
    if (a instanceof Promise) return a.then((settled) => usingBoth(place, constant(settled), right, operation)(frame));
    const b = right(frame);
    if (b instanceof Promise)
      return b.then((settled) => usingBoth(place, constant(a), constant(settled), operation)(frame));
    frame.rendering.at = place;
    return operation(a, b, frame);
  };
}

export function all(evaluators: readonly Evaluator[]): Evaluator<Value[]> {
  return (frame) => mapInOrder(evaluators, (evaluate) => evaluate(frame));
}

export function constant<T>(value: T): Evaluator<T> {
  return () => value;
}

function variable(node: Name): Evaluator {
  const { name } = node;
  return (frame) => {
    const value = frame.lookup(name);
    if (value !== undefined) return value;
    if (name === 'self') return new TemplateReference(frame.unit);
    frame.rendering.at = node;
    return (
      GLOBALS.get(name) ??
      frame.rendering.missing(() => ({
        message: `"${name}" is not defined`,
        help: didYouMean(name, [...Array.from(frame.visible().keys(), str), ...GLOBALS.keys()]),
      }))
    );
  };
}

/** Most lookups find a fixed key in a dict, and so skip the general rules. */
function lookup(place: Place, target: Evaluator, name: string, general: typeof getAttribute): Evaluator {
  const keyComesFirst = general === getItem || !DICT_METHODS.has(name);
  return using(place, target, (owner, frame) => {
    const value = keyComesFirst && owner instanceof Map ? owner.get(name) : undefined;
    return value === undefined ? general(owner, name, frame.rendering) : value;
  });
}

function dictOf(keysAndValues: Value[]): Dict {
  const result: Dict = new Map();
  for (let at = 0; at < keysAndValues.length; at += 2) {
    setItem(result, keysAndValues[at] ?? null, keysAndValues[at + 1] ?? null);
  }
  return result;
}

function concatenate(parts: Value[]): string {
  let text = '';
  for (const part of parts) text += str(part);
  checkTextLength(text.length);
  return text;
}

function shortCircuit(node: Expression, left: Evaluator, right: Evaluator): Evaluator {
  const decisive = node.typename === 'Or';
  return using(node, left, (value, frame) => (truthy(value) === decisive ? value : right(frame)));
}

/** `a < b < c` evaluates each operand once, and stops at the first link that fails. */
function comparison(node: ExpressionOf<'Compare'>, compile: (child: Expression) => Evaluator): Evaluator {
  const links = node.links.map(([operator, operand]) => ({ holds: COMPARISONS[operator], operand: compile(operand) }));
  const follow = (left: Value, frame: Frame, index: number): MaybePromise<boolean> => {
    const link = links[index];
    if (!link) return true;
    return after(link.operand(frame), (right) => {
      frame.rendering.at = node;
      return after(link.holds(left, right), (holds) => holds && follow(right, frame, index + 1));
    });
  };
  return using(node, compile(node.first), (first, frame) => follow(first, frame, 0));
}

function conditional(node: ExpressionOf<'Conditional'>, compilation: Compilation): Evaluator {
  const chosen = compileExpression(node.chosen, compilation);
  const otherwise = node.otherwise ? compileExpression(node.otherwise, compilation) : constant(NOTHING);
  return using(node, compileExpression(node.test, compilation), (test, frame) =>
    truthy(test) ? chosen(frame) : otherwise(frame),
  );
}
