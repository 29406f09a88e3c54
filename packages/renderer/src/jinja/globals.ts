import {
  type Dict,
  markOrdered,
  type MaybePromise,
  PyObject,
  SaltError,
  str,
  truthy,
  tuple,
  type Value,
} from '@salt-ts/core/internal';

import { checkItemCount, LIMITS, limitError } from './limits.js';
import { Callable, Members, Namespace } from './objects/helpers.js';
import { Range } from './objects/sequences.js';
import { attributeOf } from './python/access.js';
import { fillDict, toInteger, valueError } from './python/arguments.js';
import { capitalize } from './python/text.js';

const FILLER = 'lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor ut labore et magna';

function range(bounds: number[]): Range {
  const [start = 0, stop = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  if (step === 0) throw valueError('the step of range() cannot be zero');
  const made = new Range(start, stop, step);
  if (made.size() > LIMITS.range) throw limitError('this range has too many items', LIMITS.range);
  return made;
}

function cycler(items: Value[]): Value {
  const members: Dict = new Map([['items', tuple(items)]]);
  const moveTo = (position: number): null => {
    members.set('pos', position).set('current', items[position] ?? null);
    return null;
  };
  const next = (): Value => {
    const position = Number(members.get('pos'));
    moveTo((position + 1) % items.length);
    return items[position] ?? null;
  };
  moveTo(0);
  members.set('next', new Callable('next', [], next)).set('reset', new Callable('reset', [], () => moveTo(0)));
  return new Members('Cycler', members);
}

function joiner(separator: Value): Value {
  let calls = 0;
  return new Callable('joiner', [], () => (calls++ === 0 ? '' : separator));
}

function fillerText(paragraphs: number, html: boolean, fewest: number, most: number): string {
  checkItemCount(paragraphs * Math.max(1, fewest, most));
  const words = FILLER.split(' ');
  const below = (bound: number): number => Math.floor(Math.random() * bound);
  const texts = Array.from({ length: paragraphs }, () => {
    const chosen = Array.from({ length: fewest + below(most - fewest) }, () => words[below(words.length)]);
    return `${capitalize(chosen.join(' '))}.`;
  });
  return html ? texts.map((text) => `<p>${text}</p>`).join('\n') : texts.join('\n\n');
}

/** `dict` and its like: called with a dict, pairs or keywords. */
class DictMaker extends Callable<['*source', '**keywords']> {
  constructor(name: string, finish: (members: Dict) => Value = (members) => members) {
    super(name, ['*source', '**keywords'], ([source, keywords]) => finish(fillDict(new Map(), source, keywords)));
  }

  override attribute(name: string): MaybePromise<Value | undefined> {
    return name === 'fromkeys' ? attributeOf(new Map(), name) : undefined;
  }
}

/** The functions that every template sees, Jinja's and Salt's. */
export const GLOBALS: ReadonlyMap<string, Value> = new Map(
  [
    new Callable('range', ['start', 'stop?', 'step?'], (bounds) =>
      range(bounds.filter((bound) => bound !== undefined).map((bound) => toInteger(bound, 'an argument of range()'))),
    ),
    new DictMaker('dict'),
    new DictMaker('odict', markOrdered),
    new DictMaker('namespace', (members) => new Namespace(members)),
    new Callable('cycler', ['first', '*rest'], ([first, rest]) => cycler([first, ...rest])),
    new Callable('joiner', ['sep?'], ([separator = ', ']) => joiner(separator)),
    new Callable('lipsum', ['n?', 'html?', 'min?', 'max?'], ([count = 5, html = true, fewest = 20, most = 100]) =>
      fillerText(toInteger(count), truthy(html), toInteger(fewest), toInteger(most)),
    ),
    new Callable('raise', ['msg'], ([message]) => {
      throw new SaltError('raised', str(message));
    }),
    new Callable('ifelse', ['*args', '**kwargs'], ([args, kwargs], { rendering }) =>
      rendering.options.host.call('match.ifelse', args, kwargs),
    ),
    new Callable('show_full_context', [], (_, frame) => {
      return new Map(
        Array.from(frame.visible(), ([name, value]) => [name, value instanceof PyObject ? value.repr() : value]),
      );
    }),
  ].map((callable) => [callable.name, callable]),
);
