import {
  type Dict,
  didYouMean,
  type MaybePromise,
  repr,
  SaltError,
  type Source,
  str,
  tuple,
  type Value,
} from '@salt-ts/core/internal';
import { TemplateObject } from '../objects/template-object.js';
import type { MacroDefinition } from '../syntax/nodes.js';
import type { Compilation } from './compilation.js';
import { compileExpression } from './expressions.js';
import { after, mapInOrder } from './flow.js';
import type { Evaluator, Frame, Step } from './frame.js';
import { Output } from './output.js';

interface CompiledMacro {
  readonly name: string;
  readonly params: readonly { readonly name: string; readonly fallback: Evaluator | undefined }[];
  readonly body: Step;
  /** A macro takes extra arguments only if its body reads the variable that would hold them. */
  readonly takes: Readonly<Record<'varargs' | 'kwargs' | 'caller', boolean>>;
}

/** Gives the function that defines the macro in a frame. */
export function compileMacro(node: MacroDefinition, outer: Compilation): (frame: Frame) => Value {
  const compilation = { ...outer, names: new Set<string>(), inLoop: false };
  const params = node.params.map(([name, fallback]) => ({
    name,
    fallback: fallback && compileExpression(fallback, compilation),
  }));
  const body = outer.compileBody(node.body, compilation);
  for (const name of compilation.names) outer.names.add(name);
  const reads = (name: string): boolean => compilation.names.has(name) && params.every((param) => param.name !== name);
  const takes = { varargs: reads('varargs'), kwargs: reads('kwargs'), caller: reads('caller') };
  return (frame) => new Macro({ name: node.name, params, body, takes }, frame, frame.output.source);
}

/** Runs code from `source` in a scope under `frame`, and gives what it wrote. */
export function captureText(
  frame: Frame,
  source: Source,
  run: (inner: Frame) => MaybePromise<unknown>,
): MaybePromise<string> {
  const output = new Output(source);
  return after(
    frame.rendering.within(source, () => run(frame.child(output))),
    () => {
      const { rendering } = frame;
      if (rendering.claims) output.marks(rendering.claims);
      return (rendering.captured = output).text;
    },
  );
}

class Macro extends TemplateObject {
  readonly typeName = 'Macro';

  constructor(
    private readonly compiled: CompiledMacro,
    private readonly home: Frame,
    private readonly source: Source,
  ) {
    super();
  }

  override call(args: Value[], kwargs: Dict | undefined): MaybePromise<Value> {
    const { params, body } = this.compiled;
    const given = this.#bind(args, new Map(kwargs));
    return captureText(this.home, this.source, (frame) => {
      for (const [name, value] of given) frame.variables.set(name, value);
      const defaults = mapInOrder(params, ({ name, fallback }) =>
        fallback && !given.has(name) ? after(fallback(frame), (value) => frame.assign(name, value)) : undefined,
      );
      return after(defaults, () => body(frame));
    });
  }

  #bind(args: Value[], kwargs: Dict): Dict {
    const { name: macro, params, takes } = this.compiled;
    const given: Dict = new Map();
    const take = (name: string, optional: boolean): void => {
      const value = kwargs.get(name);
      kwargs.delete(name);
      if (value !== undefined) given.set(name, value);
      else if (!optional) {
        given.set(
          name,
          this.home.rendering.missing(() => ({ message: `the macro ${macro} was not given "${name}"` })),
        );
      }
    };
    params.forEach(({ name, fallback }, index) => {
      if (index < args.length) given.set(name, args[index] ?? null);
      else take(name, fallback !== undefined);
    });
    if (takes.caller) take('caller', false);
    if (takes.kwargs) given.set('kwargs', kwargs);
    else for (const name of kwargs.keys()) throw this.#unexpected(str(name));
    if (takes.varargs) given.set('varargs', tuple(args.slice(params.length)));
    else if (args.length > params.length) {
      const message = `the macro ${macro} takes at most ${params.length} arguments, and was given ${args.length}`;
      throw new SaltError('bad-arguments', message);
    }
    return given;
  }

  #unexpected(name: string): SaltError {
    const names = this.compiled.params.map((param) => param.name);
    const problem = names.includes(name) ? `was given "${name}" twice` : `takes no "${name}"`;
    return new SaltError('bad-arguments', `the macro ${this.compiled.name} ${problem}`, {
      help: name === 'caller' ? 'a macro used with "call" must use caller()' : didYouMean(name, names),
    });
  }

  override attribute(name: string): Value | undefined {
    const { params, takes } = this.compiled;
    return new Map<string, Value>([
      ['name', this.compiled.name],
      ['arguments', tuple(params.map((param) => param.name))],
      ['catch_kwargs', takes.kwargs],
      ['catch_varargs', takes.varargs],
      ['caller', takes.caller],
    ]).get(name);
  }

  repr(): string {
    return `<Macro ${repr(this.compiled.name)}>`;
  }
}
