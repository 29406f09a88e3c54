import { type Dict, equals, type MaybePromise, truthy, tuple, type Value } from '@salt-ts/core/internal';
import { iterate } from '../iterate.js';
import { Callable } from '../objects/helpers.js';
import { DictView } from '../objects/sequences.js';
import { TemplateObject } from '../objects/template-object.js';
import { typeError } from '../python/arguments.js';
import type { For } from '../syntax/nodes.js';
import type { Compilation } from './compilation.js';
import { compileExpression, using } from './expressions.js';
import { after, repeatWhile } from './flow.js';
import type { Frame, Signal, Step } from './frame.js';
import { captureText } from './macros.js';
import { assign } from './targets.js';

const ATTRIBUTES = 'index index0 revindex revindex0 first last length depth depth0 previtem nextitem cycle changed';

export function compileFor(node: For, compilation: Compilation): Step {
  const items = compileExpression(node.items, compilation);
  const test = node.test && using(node.test, compileExpression(node.test, compilation), truthy);
  const body = compilation.compileBody(node.body, { ...compilation, inLoop: true });
  const empty = node.empty && compilation.compileBody(node.empty, compilation);

  const run = (given: Value, frame: Frame, depth: number): MaybePromise<Signal> => {
    const scopeFor = (item: Value): Frame => {
      const inner = frame.child();
      frame.rendering.at = node;
      frame.rendering.step();
      assign(node.target, item, inner);
      return inner;
    };
    const descend = (children: Value): MaybePromise<Value> =>
      captureText(frame, frame.output.source, (inner) => run(children, inner, depth + 1));
    const accepts = test && ((item: Value) => test(scopeFor(item)));
    frame.rendering.claims?.noteCharacters(given);
    const loop = new Loop(readerOf(given), accepts, depth, node.recursive ? descend : undefined);
    // Jinja runs `else` unless some turn reached the end of the body.
    let completed = false;
    const proceed = (signal: Signal): boolean => {
      completed ||= signal === undefined;
      return signal !== 'break';
    };
    const turn = (item: Value | undefined): MaybePromise<boolean> => {
      if (item === undefined) return false;
      const inner = scopeFor(item);
      inner.variables.set('loop', loop);
      return after(body(inner), proceed);
    };
    const finished = repeatWhile(() => after(loop.advance(), turn));
    return empty ? after(finished, () => (completed ? undefined : empty(frame.child()))) : finished;
  };
  return using(node.items, items, (given, frame) => run(given, frame, 0));
}

type Reader = (index: number) => Value | undefined;

/** A loop sees what its body does to the list or dict that it goes through. */
function readerOf(given: Value): Reader {
  if (given instanceof Map) return new DictView(given, 'keys').reader();
  if (given instanceof DictView) return given.reader();
  const items = iterate(given);
  return (index) => items[index];
}

/** The `loop` variable. An `if` on the loop is tested as late as possible, since the body may change its answer. */
class Loop extends TemplateObject {
  readonly typeName = 'LoopContext';
  readonly #accepted: Value[] = [];
  #tested = 0;
  #index = -1;
  #lastSeen: Value | undefined;

  constructor(
    private readonly read: Reader,
    private readonly accepts: ((item: Value) => MaybePromise<boolean>) | undefined,
    private readonly depth: number,
    private readonly descend: ((children: Value) => MaybePromise<Value>) | undefined,
  ) {
    super();
  }

  advance(): MaybePromise<Value | undefined> {
    this.#index += 1;
    return this.#itemAt(this.#index);
  }

  #itemAt(index: number): MaybePromise<Value | undefined> {
    const { accepts } = this;
    return accepts ? after(this.#acceptUpTo(index), () => this.#accepted[index]) : this.read(index);
  }

  #acceptUpTo(index: number): MaybePromise<undefined> {
    return repeatWhile(() => {
      const item = this.#accepted.length > index ? undefined : this.read(this.#tested);
      if (item === undefined) return false;
      this.#tested += 1;
      return after(this.accepts?.(item) ?? true, (accepted) => !accepted || this.#accepted.push(item) > 0);
    });
  }

  #length(less: number): MaybePromise<number> {
    return after(this.#acceptUpTo(Infinity), () => this.#accepted.length - less);
  }

  override attribute(name: string): MaybePromise<Value | undefined> {
    const index = this.#index;
    switch (name) {
      case 'index':
        return index + 1;
      case 'index0':
        return index;
      case 'first':
        return index === 0;
      case 'last':
        return after(this.#itemAt(index + 1), (next) => next === undefined);
      case 'length':
        return this.#length(0);
      case 'revindex':
        return this.#length(index);
      case 'revindex0':
        return this.#length(index + 1);
      case 'depth':
        return this.depth + 1;
      case 'depth0':
        return this.depth;
      case 'previtem':
        return this.#itemAt(index - 1);
      case 'nextitem':
        return this.#itemAt(index + 1);
      case 'cycle':
        return new Callable('cycle', ['first', '*rest'], ([first, rest]) => {
          return [first, ...rest][this.#index % (rest.length + 1)] ?? null;
        });
      case 'changed':
        return new Callable('changed', ['*values'], ([values]) => this.#changed(tuple(values)));
      default:
        return undefined;
    }
  }

  #changed(values: Value): boolean {
    const changed = this.#lastSeen === undefined || !equals(this.#lastSeen, values);
    this.#lastSeen = values;
    return changed;
  }

  override attributeNames(): string[] {
    return ATTRIBUTES.split(' ');
  }

  override call([children, ...rest]: Value[], kwargs: Dict | undefined): MaybePromise<Value> {
    if (!this.descend) throw typeError('this loop cannot be called', 'end its "for" tag with "recursive"');
    if (children === undefined || rest.length > 0 || kwargs?.size) throw typeError('loop() takes one list of items');
    return this.descend(children);
  }

  repr(): string {
    return `<LoopContext ${this.#index + 1}>`;
  }
}
