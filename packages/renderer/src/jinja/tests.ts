import {
  compileRegex,
  type Dict,
  didYouMean,
  equals,
  isFloat,
  isInt,
  type MaybePromise,
  numeric,
  RegexFlag,
  SaltError,
  str,
  truthy,
  Tuple,
  type Value,
} from '@salt-ts/core/internal';
import type { Rendering } from './evaluate/rendering.js';
import { hasFilter } from './filters/index.js';
import { itemsOf } from './iterate.js';
import { OneShot, Range } from './objects/sequences.js';
import { TemplateObject } from './objects/template-object.js';
import { Undefined } from './objects/undefined.js';
import { toText } from './python/arguments.js';
import { arithmetic } from './python/arithmetic.js';
import { COMPARISONS } from './python/comparisons.js';
import { isLower, isUpper } from './python/string-methods.js';
import { callNative, methodOf, type Native, tableOf } from './signature.js';
import type { CompareOperator } from './syntax/nodes.js';

type Test = Native<Rendering>;
const test = methodOf<Rendering>();

function when(holds: (value: Value) => boolean): Test {
  return test(['value'], ([value]) => holds(value));
}

function comparing(operator: CompareOperator, ...aliases: string[]): Record<string, Test> {
  const compares = test(['value', operator === 'in' ? 'seq' : 'other'], ([a, b]) => COMPARISONS[operator](a, b));
  return Object.fromEntries([operator, ...aliases].map((name) => [name, compares]));
}

function isSequence(value: Value): boolean {
  if (value instanceof Undefined) return !value.strict;
  return typeof value === 'string' || [Array, Map, Uint8Array, Range].some((type) => value instanceof type);
}

const TESTS: ReadonlyMap<string, Test> = tableOf<Test>({
  defined: when((value) => !(value instanceof Undefined)),
  undefined: when((value) => value instanceof Undefined),
  none: when((value) => value === null),
  true: when((value) => value === true),
  false: when((value) => value === false),
  boolean: when((value) => typeof value === 'boolean'),
  integer: when(isInt),
  float: when(isFloat),
  number: when((value) => numeric(value) !== undefined),
  string: when((value) => typeof value === 'string'),
  mapping: when((value) => value instanceof Map),
  list: when((value) => Array.isArray(value) && !(value instanceof Tuple)),
  sequence: when(isSequence),
  iterable: when((value) => isSequence(value) || value instanceof OneShot || itemsOf(value) !== undefined),
  callable: when((value) => value instanceof TemplateObject && value.call !== undefined),
  // The compiler answers for markup.
  escaped: when(() => false),
  lower: when((value) => isLower(str(value))),
  upper: when((value) => isUpper(str(value))),
  odd: when((value) => equals(arithmetic('%', value, 2), 1)),
  even: when((value) => equals(arithmetic('%', value, 2), 0)),
  filter: when((value) => typeof value === 'string' && hasFilter(value)),
  test: when((value) => typeof value === 'string' && TESTS.has(value)),
  divisibleby: test(['value', 'num'], ([value, divisor]) => equals(arithmetic('%', value, divisor), 0)),
  sameas: test(['value', 'other'], ([value, other]) => value === other),
  match: test(['txt', 'rgx', 'ignorecase?', 'multiline?'], ([text, pattern, ignoreCase, multiline]) => {
    const flags = (truthy(ignoreCase) ? RegexFlag.IGNORECASE : 0) | (truthy(multiline) ? RegexFlag.MULTILINE : 0);
    return Boolean(compileRegex(toText(pattern, 'the pattern'), flags).match(toText(text, 'what is matched')));
  }),
  ...comparing('==', 'eq', 'equalto'),
  ...comparing('!=', 'ne'),
  ...comparing('<', 'lt', 'lessthan'),
  ...comparing('<=', 'le'),
  ...comparing('>', 'gt', 'greaterthan'),
  ...comparing('>=', 'ge'),
  ...comparing('in'),
});

/** The error for a name that is no test's, and undefined for one that is. */
export function unknownTest(name: string): SaltError | undefined {
  if (TESTS.has(name)) return undefined;
  return new SaltError('unknown-test', `there is no test "${name}"`, { help: didYouMean(name, TESTS.keys()) });
}

/** `args` starts with the value before `is`. */
export function applyTest(
  name: string,
  args: Value[],
  kwargs: Dict | undefined,
  rendering: Rendering,
): MaybePromise<Value> {
  const found = TESTS.get(name);
  if (!found) throw unknownTest(name);
  return callNative(name, found, rendering, args, kwargs);
}
