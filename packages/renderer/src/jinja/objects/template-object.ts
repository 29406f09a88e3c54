import { type Dict, type MaybePromise, PyObject, type Value } from '@salt-ts/core/internal';
import type { Frame } from '../evaluate/frame.js';
import type { ArithmeticOperator } from '../syntax/nodes.js';

/** A value that only templates make. Each protocol is optional: what a class leaves out, it does not support. */
export abstract class TemplateObject extends PyObject {
  attribute?(name: string): MaybePromise<Value | undefined>;
  item?(key: Value): MaybePromise<Value | undefined>;
  contains?(item: Value): MaybePromise<boolean>;
  /** What iterating gives. The caller must not change the array. */
  items?(): readonly Value[];
  size?(): number;
  call?(args: Value[], kwargs: Dict | undefined, frame: Frame): MaybePromise<Value>;
  /** `reflected` says that this value is the right operand. Undefined means that the pair is not supported. */
  operate?(operator: ArithmeticOperator, other: Value, reflected: boolean): Value | undefined;
  /** Negative, zero or positive, or NaN when neither comes first. Undefined means that the pair is not supported. */
  compare?(other: Value): number | undefined;
  /** The attributes to suggest after a near miss. */
  attributeNames?(): Iterable<string>;
}
