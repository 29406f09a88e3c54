import { type Dict, type MaybePromise, PyObject, type Value } from '@salt-ts/core/internal';

/** A value that only templates make. Each protocol is optional: what a class leaves out, it does not support. */
export abstract class TemplateObject extends PyObject {
  attribute?(name: string): MaybePromise<Value | undefined>;
  item?(key: Value): MaybePromise<Value | undefined>;
  contains?(item: Value): MaybePromise<boolean>;
  /** What iterating gives. The caller must not change the array. */
  items?(): readonly Value[];
  size?(): number;
  call?(args: Value[], kwargs: Dict | undefined): MaybePromise<Value>;
  /** The attributes to suggest after a near miss. */
  attributeNames?(): Iterable<string>;
}
