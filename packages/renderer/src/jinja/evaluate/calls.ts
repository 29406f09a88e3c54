import { type Dict, diagnosticsOf, type MaybePromise, SaltError, typeName, type Value } from '@salt-ts/core/internal';
import { applyFilter, unknownFilter } from '../filters/index.js';
import { iterate } from '../iterate.js';
import { TemplateObject } from '../objects/template-object.js';
import { toDict, typeError } from '../python/arguments.js';
import { type Application, type Arguments, type Call, spanOf } from '../syntax/nodes.js';
import { applyTest, unknownTest } from '../tests.js';
import type { Compilation } from './compilation.js';
import { all, compileExpression, using, usingBoth } from './expressions.js';
import type { Evaluator, Frame } from './frame.js';

type Given = [args: Value[], kwargs: Dict | undefined];

/** `caller` makes the macro that a `call` block passes along. */
export function compileCall(node: Call, compilation: Compilation, caller?: (frame: Frame) => Value): Evaluator {
  const callee = compileExpression(node.callee, compilation);
  return usingBoth(node, callee, compileArguments(node, node.args, compilation), (target, [args, kwargs], frame) => {
    return call(target, args, caller ? (kwargs ?? new Map()).set('caller', caller(frame)) : kwargs, frame);
  });
}

function call(target: Value, args: Value[], kwargs: Dict | undefined, frame: Frame): MaybePromise<Value> {
  if (target instanceof TemplateObject && target.call) return target.call(args, kwargs, frame);
  throw typeError(`a value of type ${typeName(target)} cannot be called`);
}

export function compileApplication(
  kind: 'Filter' | 'Test',
  node: Application,
  target: Evaluator,
  compilation: Compilation,
): Evaluator {
  const { name } = node;
  const unknown = compilation.conditional ? undefined : kind === 'Filter' ? unknownFilter(name) : unknownTest(name);
  if (unknown) compilation.problems.push(...diagnosticsOf(unknown, spanOf(compilation.source, node)));
  const apply = kind === 'Filter' ? applyFilter : applyTest;
  if (isEmpty(node.args))
    return using(node, target, (value, frame) => apply(name, [value], undefined, frame.rendering));
  return usingBoth(node, target, compileArguments(node, node.args, compilation), (value, [args, kwargs], frame) =>
    apply(name, [value, ...args], kwargs, frame.rendering),
  );
}

function isEmpty({ positional, keywords, spread, spreadKeywords }: Arguments): boolean {
  return positional.length === 0 && keywords.length === 0 && !spread && !spreadKeywords;
}

function compileArguments(place: Call | Application, given: Arguments, compilation: Compilation): Evaluator<Given> {
  const { positional, keywords, spread, spreadKeywords } = given;
  const nodes = positional.concat(
    keywords.map(([, value]) => value),
    spread ?? [],
    spreadKeywords ?? [],
  );
  const values = all(nodes.map((node) => compileExpression(node, compilation)));
  if (keywords.length === 0 && !spread && !spreadKeywords) return using(place, values, (args) => [args, undefined]);
  return using(place, values, (args) => {
    const more = spreadKeywords ? toDict(args.pop() ?? null, 'the argument after "**"') : [];
    const rest = spread ? iterate(args.pop() ?? null) : [];
    const named = args.splice(positional.length);
    const kwargs: Dict = new Map(keywords.map(([name], index) => [name, named[index] ?? null]));
    for (const [name, value] of more) {
      if (typeof name !== 'string') throw typeError('the keys of the argument after "**" must be strings');
      if (kwargs.has(name)) throw new SaltError('bad-arguments', `"${name}" is given twice`);
      kwargs.set(name, value);
    }
    return [[...args, ...rest], kwargs];
  });
}
