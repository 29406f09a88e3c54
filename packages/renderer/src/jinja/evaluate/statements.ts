import { type MaybePromise, str, truthy, type Value } from '@salt-ts/core/internal';
import { applyFilter } from '../filters/index.js';
import { type Body, type Place, type Statement, type StatementOf, syntaxError } from '../syntax/nodes.js';
import { compileApplication, compileCall } from './calls.js';
import type { Compilation } from './compilation.js';
import { loadData } from './data.js';
import { all, compileExpression, using, usingBoth } from './expressions.js';
import { after } from './flow.js';
import type { Evaluator, Frame, Signal, Step } from './frame.js';
import { compileFromImport, compileImport, compileInclude } from './imports.js';
import { compileBlock, compileExtends } from './inheritance.js';
import { compileFor } from './loops.js';
import { compileMacro } from './macros.js';
import { givesMarkup } from './markup.js';
import { Output } from './output.js';
import { assign } from './targets.js';

export function compileBody(body: Body, compilation: Compilation): Step {
  const steps = body.children.map((child) => compileStatement(child, compilation));
  return steps.length === 1 && steps[0] ? steps[0] : (frame) => runSteps(steps, frame, 0);
}

function runSteps(steps: readonly Step[], frame: Frame, start: number): MaybePromise<Signal> {
  for (let index = start; index < steps.length; index++) {
    const signal = steps[index]?.(frame);
    if (signal instanceof Promise) return signal.then((settled) => settled ?? runSteps(steps, frame, index + 1));
    if (signal) return signal;
  }
  return undefined;
}

function compileStatement(node: Statement, compilation: Compilation): Step {
  switch (node.typename) {
    case 'NodeList':
      return compileBody(node, compilation);
    case 'Output':
      return compileOutput(node, compilation);
    case 'If':
      return compileIf(node, { ...compilation, conditional: true });
    case 'For':
      return compileFor(node, compilation);
    case 'Break':
    case 'Continue': {
      const signal = node.typename === 'Break' ? 'break' : 'continue';
      if (!compilation.inLoop) throw syntaxError(compilation.source, node, `"${signal}" is outside any loop`);
      return () => signal;
    }
    case 'Do':
      return using(node, compileExpression(node.value, compilation), () => undefined);
    case 'Set':
      return using(node, compileExpression(node.value, compilation), (value, frame) =>
        assign(node.target, value, frame),
      );
    case 'Capture':
      return compileCapture(node, compilation);
    case 'Load':
      return capturing(node, compileBody(node.body, compilation), (inner, frame) =>
        assign(node.target, loadData(node.format, inner.output, frame.rendering), frame),
      );
    case 'With':
      return compileWith(node, compilation);
    case 'Autoescape': {
      const body = compileBody(node.body, { ...compilation, autoescape: node.enabled });
      return (frame) => body(frame.child());
    }
    case 'Macro': {
      const define = compileMacro(node, compilation);
      return (frame) => frame.assign(node.name, define(frame));
    }
    case 'CallBlock':
      return printing(node.call, compileCall(node.call, compilation, compileMacro(node.caller, compilation)));
    case 'Block':
      return compileBlock(node, compilation);
    case 'Extends':
      return compileExtends(node, compilation);
    case 'Include':
      return compileInclude(node, compilation);
    case 'Import':
      return compileImport(node, compilation);
    case 'FromImport':
      return compileFromImport(node, compilation);
  }
}

function compileOutput({ children: [node] }: StatementOf<'Output'>, compilation: Compilation): Step {
  if (node.typename === 'TemplateData') return (frame) => frame.output.write(node.value, node);
  const value = compileExpression(node, compilation);
  if (!compilation.autoescape || givesMarkup(node)) return printing(node, value);
  const enabled = compileExpression(compilation.autoescape, compilation);
  return printing(
    node,
    usingBoth(node, value, enabled, (given, escapes, { rendering }) =>
      truthy(escapes) && given !== rendering.captured?.text
        ? applyFilter('forceescape', [given], undefined, rendering)
        : given,
    ),
  );
}

function printing(place: Place, value: Evaluator): Step {
  return using(place, value, (given, frame) => print(given, place, frame));
}

function print(value: Value, place: Place, { rendering, output }: Frame): undefined {
  const { captured } = rendering;
  if (captured?.text === value) output.embed(captured, place);
  else output.write(rendering.claims ? rendering.claims.textOf(value) : str(value), place);
  rendering.captured = undefined;
}

function compileIf(node: StatementOf<'If'>, compilation: Compilation): Step {
  const test = compileExpression(node.cond, compilation);
  const body = compileBody(node.body, compilation);
  const otherwise = node.else_ ? compileStatement(node.else_, compilation) : undefined;
  return using(node.cond, test, (value, frame) => (truthy(value) ? body(frame) : otherwise?.(frame)));
}

/** Runs `body` in a scope with an output of its own. A `break` or `continue` inside drops that output. */
function capturing(place: Place, body: Step, finish: (inner: Frame, frame: Frame) => MaybePromise<undefined>): Step {
  return (frame) => {
    const inner = frame.child(new Output(frame.output.source));
    return after<Signal, Signal>(body(inner), (signal) => {
      frame.rendering.at = place;
      if (frame.rendering.claims) inner.output.marks(frame.rendering.claims);
      return signal ?? finish(inner, frame);
    });
  };
}

/** A `filter` block, or a `set` block when there is a target. */
function compileCapture(node: StatementOf<'Capture'>, compilation: Compilation): Step {
  const { target } = node;
  const filtered = node.filters.reduce<Evaluator>(
    (input, applied) => compileApplication('Filter', applied, input, compilation),
    (inner) => inner.output.text,
  );
  return capturing(node, compileBody(node.body, compilation), (inner, frame) =>
    after(filtered(inner), (value) => (target ? assign(target, value, frame) : print(value, node, frame))),
  );
}

function compileWith(node: StatementOf<'With'>, compilation: Compilation): Step {
  const values = all(node.bindings.map(([, value]) => compileExpression(value, compilation)));
  const body = compileBody(node.body, compilation);
  return using(node, values, (given, frame) => {
    const inner = frame.child();
    node.bindings.forEach(([target], index) => assign(target, given[index] ?? null, inner));
    return body(inner);
  });
}
