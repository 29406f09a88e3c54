import { type Dict, type MaybePromise, str, truthy, type Value } from '@salt-ts/core/internal';
import { after, mapInOrder } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { iterate } from '../iterate.js';
import { OneShot } from '../objects/sequences.js';
import { typeError } from '../python/arguments.js';
import { methodOf, type Native, tableOf } from '../signature.js';
import { applyTest } from '../tests.js';
import { applyFilter } from './index.js';
import { picker } from './keys.js';

const filter = methodOf<Rendering>();

/** What to make of one item: undefined leaves it out. */
type Transform = (item: Value) => MaybePromise<Value | undefined>;

function generate(input: Value, transform: Transform): MaybePromise<OneShot> {
  const made: Value[] = [];
  const keep = (value: Value | undefined): unknown => value !== undefined && made.push(value);
  const finish = (): OneShot => new OneShot(made, input instanceof OneShot ? input.fault : undefined);
  const stop = (fault: unknown): OneShot =>
    new OneShot(made, fault instanceof Error ? fault : new Error(String(fault)));
  try {
    // Any false value, None included, counts as an empty sequence.
    const items = input instanceof OneShot ? input.takeSound() : truthy(input) ? iterate(input) : [];
    const done = mapInOrder(items, (item) => after(transform(item), keep));
    return done instanceof Promise ? done.then(finish, stop) : finish();
  } catch (fault) {
    return stop(fault);
  }
}

function selector(keep: boolean, byAttribute: boolean): Native<Rendering> {
  return filter(['value', '*args', '**kwargs'], ([value, args, kwargs], rendering) => {
    if (byAttribute && args.length === 0) throw typeError('this filter needs the name of an attribute');
    const subjectOf = picker(byAttribute ? args[0] : null, rendering);
    const [test, ...rest] = args.slice(byAttribute ? 1 : 0);
    const judge = (subject: Value): MaybePromise<Value> =>
      test === undefined ? subject : applyTest(str(test), [subject, ...rest], kwargs, rendering);
    return generate(value, (item) =>
      after(after(subjectOf(item), judge), (verdict) => (truthy(verdict) === keep ? item : undefined)),
    );
  });
}

function mapper([name, ...rest]: Value[], kwargs: Dict, rendering: Rendering): Transform {
  if (name !== undefined) return (item) => applyFilter(str(name), [item, ...rest], kwargs, rendering);
  if (!kwargs.has('attribute') || kwargs.size > (kwargs.has('default') ? 2 : 1)) {
    throw typeError('map takes the name of a filter, or "attribute" and perhaps "default"');
  }
  return picker(kwargs.get('attribute'), rendering, kwargs.get('default'));
}

export const SELECTION_FILTERS = tableOf<Native<Rendering>>({
  select: selector(true, false),
  reject: selector(false, false),
  selectattr: selector(true, true),
  rejectattr: selector(false, true),
  map: filter(['value', '*args', '**kwargs'], ([value, args, kwargs], rendering) =>
    generate(value, mapper(args, kwargs, rendering)),
  ),
});
