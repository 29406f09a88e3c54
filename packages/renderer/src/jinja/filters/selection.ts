import { type Dict, type MaybePromise, str, truthy, type Value } from '@salt-ts/core/internal';
import { after, mapInOrder } from '../evaluate/flow.js';
import type { Rendering } from '../evaluate/rendering.js';
import { iterate } from '../iterate.js';
import { OneShot } from '../objects/sequences.js';
import { typeError } from '../python/arguments.js';
import { methodOf, type Native, tableOf } from '../signature.js';
import { applyTest } from '../tests.js';
import { applyFilter } from './index.js';
import { pluck } from './keys.js';

const filter = methodOf<Rendering>();

/** These filters take any false value, None included, for an empty sequence. */
function inputOf(value: Value): readonly Value[] {
  return truthy(value) ? iterate(value) : [];
}

function selector(keep: boolean, byAttribute: boolean): Native<Rendering> {
  return filter(['value', '*args', '**kwargs'], ([value, args, kwargs], rendering) => {
    const items = inputOf(value);
    if (byAttribute && args.length === 0) throw typeError('this filter needs the name of an attribute');
    const [test, ...rest] = args.slice(byAttribute ? 1 : 0);
    const judge = (subject: Value): MaybePromise<Value> =>
      test === undefined ? subject : applyTest(str(test), [subject, ...rest], kwargs, rendering);
    const verdicts = after(pluck(items, byAttribute ? args[0] : null, rendering), (subjects) =>
      mapInOrder(subjects, judge),
    );
    return after(verdicts, (given) => new OneShot(items.filter((_, index) => truthy(given[index]) === keep)));
  });
}

function mapped(
  items: readonly Value[],
  [name, ...rest]: Value[],
  kwargs: Dict,
  rendering: Rendering,
): MaybePromise<readonly Value[]> {
  if (name !== undefined)
    return mapInOrder(items, (item) => applyFilter(str(name), [item, ...rest], kwargs, rendering));
  if (!kwargs.has('attribute') || kwargs.size > (kwargs.has('default') ? 2 : 1)) {
    throw typeError('map takes the name of a filter, or "attribute" and perhaps "default"');
  }
  return pluck(items, kwargs.get('attribute'), rendering, kwargs.get('default'));
}

export const SELECTION_FILTERS = tableOf<Native<Rendering>>({
  select: selector(true, false),
  reject: selector(false, false),
  selectattr: selector(true, true),
  rejectattr: selector(false, true),
  map: filter(['value', '*args', '**kwargs'], ([value, args, kwargs], rendering) =>
    after(mapped(inputOf(value), args, kwargs, rendering), (items) => new OneShot([...items])),
  ),
});
